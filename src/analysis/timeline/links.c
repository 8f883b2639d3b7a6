// A CPU call and the GPU work that it submitted, found from either end.
#include "analysis/timeline/tracks.h"

#include <inttypes.h>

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

static Cell frame_cell(Model *model, Id id) {
    const FrameRow *frame = model_find(model, FrameRow, id);
    return integer_cell(frame ? frame->number : MISSING);
}

static void add_event(Table *table, Model *model, const EventRow *event, const CallRow *call) {
    bool timed = call->id && call->start_ns != MISSING && event->start_ns != MISSING;
    table_add(table, id_cell(event->id), text_cell(event_kind_name(event->kind)),
              text_cell(model_text(model, event->name)), id_cell(event->queue),
              text_cell(band_name(band_of_event(event->kind))),
              text_cell(queue_track_name(model, event->queue)), frame_cell(model, event->frame),
              integer_cell(event->start_ns), integer_cell(event->duration_ns),
              integer_cell(timed ? add_clamped(event->start_ns, -call->start_ns) : MISSING));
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
    table_add(table, id_cell(call->id), text_cell(model_text(model, call->name)),
              text_cell(model_text(model, call->kind)), id_cell(call->thread),
              text_cell(thread_track_name(model, &report->arena, call->thread)),
              frame_cell(model, call->frame), integer_cell(call->start_ns),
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

// Each gives a row whose id is 0 if there is none.

static EventRow find_event(Model *model, Id id) {
    each_scanned (EventRow, event, model, &(Scan){.ids = range_of(id, id)}) {
        return *event;
    }
    return (EventRow){0};
}

static CallRow find_call(Model *model, Id id) {
    each_scanned (CallRow, call, model, &(Scan){.ids = range_of(id, id)}) {
        return *call;
    }
    return (CallRow){0};
}

static bool answer(const Question *question) {
    Model *model = question->model;
    Id event_id = 0;
    Id call_id = 0;
    if (!argument_count(question->arguments, "event", &event_id, question->error) ||
        !argument_count(question->arguments, "call", &call_id, question->error)) {
        return false;
    }

    EventRow event = find_event(model, event_id);
    CallRow call = find_call(model, event_id ? event.call : call_id);
    if ((event_id && !event.id) || (!event_id && call_id && !call.id)) {
        return fail(question->error, "%s has no %s %" PRId64 ".", model_name(model),
                    event_id ? "event" : "call", event_id ? event_id : call_id);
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
