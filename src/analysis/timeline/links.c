// A CPU call and the GPU work that it submitted, found from either end.
#include "analysis/events/find.h"
#include "analysis/names.h"
#include "analysis/require.h"
#include "analysis/timeline/tracks.h"

static const Column event_columns[] = {
    {"id", "Event", UNIT_PLAIN},
    {"kind", "Kind", UNIT_TEXT},
    {"name", "Name", UNIT_TEXT},
    {"track", NULL, UNIT_PLAIN},
    {"band", NULL, UNIT_TEXT},
    {"queue", "Queue", UNIT_TEXT},
    {"frame", "Frame", UNIT_PLAIN},
    {"start_ns", "Start", UNIT_TIME},
    {"duration_ns", "Duration", UNIT_DURATION},
    {"delay_ns", "Delay from call", UNIT_DURATION},
    {0},
};

static void add_event(Table *table, Model *model, const EventRow *event, const CallRow *call) {
    table_add(table, id_cell(event->id), text_cell(event_kind_name(event->kind)),
              name_cell(model, event->name), id_cell(event->queue),
              text_cell(band_name(band_of_event(event->kind))),
              queue_name_cell(model, event->queue), frame_number_cell(model, event->frame),
              integer_cell(event->start_ns), integer_cell(event->duration_ns),
              delay_cell(call, event));
}

static void add_call(Report *report, Model *model, const CallRow *call) {
    static const Column columns[] = {
        {"id", NULL, UNIT_PLAIN},
        {"name", "Call", UNIT_TEXT},
        {"kind", "Kind", UNIT_TEXT},
        {"track", NULL, UNIT_PLAIN},
        {"thread", "Thread", UNIT_TEXT},
        {"frame", "Frame", UNIT_PLAIN},
        {"start_ns", "Start", UNIT_TIME},
        {"duration_ns", "Duration", UNIT_DURATION},
        {0},
    };
    Table *table = report_add_table(
        report,
        &(Table){.key = "call", .title = "CPU call", .columns = columns, .shape = SHAPE_FACTS});
    table_add(table, id_cell(call->id), name_cell(model, call->name), name_cell(model, call->kind),
              id_cell(call->thread),
              text_cell(thread_track_name(model, &report->arena, call->thread)),
              frame_number_cell(model, call->frame), integer_cell(call->start_ns),
              integer_cell(call->duration_ns));
}

// Work belongs to the frame that submitted it, which spares reading the others.
static void add_work(const Question *question, const CallRow *call) {
    Table *table = report_add_table(
        question->report,
        &(Table){.key = "work", .title = "Its GPU work", .columns = event_columns});
    Scan scan = {.kinds = ~KIND_BIT(EVENT_DRAW)};
    if (call->frame) {
        scan.frames = range_of(call->frame, call->frame);
    }

    each_scanned (EventRow, event, question->model, &scan) {
        if (event->call == call->id && !event->parent) {
            add_event(table, question->model, event, call);
        }
    }
}

static bool answer(const Question *question) {
    Model *model = question->model;
    Id event_id = 0;
    Id call_id = 0;
    if (!argument_count(question->arguments, "event", &event_id, question->error) ||
        !argument_count(question->arguments, "call", &call_id, question->error)) {
        return false;
    }

    EventRow event = {.call = call_id};
    CallRow call = {.start_ns = MISSING};
    if (event_id && !find_event(model, event_id, &event)) {
        return fail_for_lack_of(question, "event", event_id);
    }
    if (!find_call(model, event.call, &call) && !event_id && call_id) {
        return fail_for_lack_of(question, "call", call_id);
    }

    if (event.id) {
        Table *table = report_add_table(
            question->report,
            &(Table){.key = "event", .columns = event_columns, .shape = SHAPE_FACTS});
        add_event(table, model, &event, &call);
    }
    if (call.id) {
        add_call(question->report, model, &call);
        add_work(question, &call);
    }
    if (!event.id && !call.id) {
        report_note(question->report, "Name an event with --event, or a call with --call. The "
                                      "timeline and events views list their ids.");
    }
    return true;
}

const View links_view = {
    .name = "links",
    .summary = "a CPU call, the GPU work that it submitted, and the delay between them",
    .options =
        (const Option[]){
            {.name = "event", .value = "ID", .help = "start from this GPU event"},
            {.name = "call", .value = "ID", .help = "start from this CPU call"},
            {0},
        },
    .answer = answer,
};
