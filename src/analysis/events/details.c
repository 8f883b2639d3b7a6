// All that is known of one event.
#include "analysis/barriers.h"
#include "analysis/events/cells.h"
#include "analysis/events/find.h"
#include "analysis/events/page.h"
#include "analysis/pipeline_state.h"
#include "analysis/require.h"

enum {
    DEEPEST = 256 // ends the walk up from an event whose parents form a ring
};

// The event, and then those that it lies in, the innermost first.
static Events find_lineage(Model *model, Id id) {
    Events lineage = {0};
    EventRow event = {.parent = id};
    while (lineage.count < DEEPEST && event.parent && find_event(model, event.parent, &event)) {
        array_add(&lineage, event);
    }
    return lineage;
}

// Its id is 0 if there is none.
static EventRow innermost(const Events *lineage, EventKind kind) {
    array_each (event, lineage) {
        if (event->kind == kind) {
            return *event;
        }
    }
    return (EventRow){0};
}

static void add_event(Report *report, const Lookup *attachments, const Events *lineage) {
    static const Column columns[] = {
        EVENT_ROW_COLUMNS,
        {"submit", NULL, UNIT_PLAIN},
        {"command_buffer", NULL, UNIT_PLAIN},
        {"command_buffer_name", "Command buffer", UNIT_TEXT},
        {"pass", NULL, UNIT_PLAIN},
        {0},
    };
    Model *model = attachments->model;
    EventRow buffer = innermost(lineage, EVENT_COMMAND_BUFFER);
    EventRow pass = innermost(lineage, EVENT_PASS);

    Table *table = report_add_table(
        report,
        &(Table){.key = "event", .title = "Event", .columns = columns, .shape = SHAPE_FACTS});
    table_add(table, EVENT_ROW_CELLS(report, model, lineage->items, target_of(attachments, &pass)),
              id_cell(innermost(lineage, EVENT_SUBMIT).id), id_cell(buffer.id),
              name_cell(model, buffer.name), id_cell(pass.id));
    if (lineage->items[0].estimated != true) {
        table_hide(report, table, (const char *[]){"estimated", NULL});
    }
}

static void add_call(Report *report, Model *model, const EventRow *event) {
    static const Column columns[] = {
        {"id", "Id", UNIT_PLAIN},
        {"name", "Name", UNIT_TEXT},
        {"thread", NULL, UNIT_PLAIN},
        {"thread_name", "Thread", UNIT_TEXT},
        {"start_ns", "Start", UNIT_TIME},
        {"duration_ns", "Duration", UNIT_DURATION},
        {"delay_ns", "Call to GPU start", UNIT_DURATION},
        {0},
    };
    Table *table = report_add_table(
        report,
        &(Table){.key = "call", .title = "Submitted by", .columns = columns, .shape = SHAPE_FACTS});

    CallRow call;
    if (find_call(model, event->call, &call)) {
        table_add(table, id_cell(call.id), name_cell(model, call.name), id_cell(call.thread),
                  thread_name_cell(model, call.thread), integer_cell(call.start_ns),
                  integer_cell(call.duration_ns), delay_cell(&call, event));
    }
}

static void add_path(Report *report, Model *model, const Events *lineage) {
    static const Column columns[] = {
        {"id", "Id", UNIT_PLAIN},
        {"kind", "Kind", UNIT_TEXT},
        {"name", "Name", UNIT_TEXT},
        {"duration_ns", "Duration", UNIT_DURATION},
        {0},
    };
    Table *table =
        report_add_table(report, &(Table){.key = "path", .title = "Inside", .columns = columns});
    for (const EventRow *outer = array_last(lineage); outer > lineage->items; outer--) {
        table_add(table, id_cell(outer->id), text_cell(kind_in_words(outer)),
                  name_cell(model, outer->name), integer_cell(outer->duration_ns));
    }
}

static void add_attachments(Report *report, const Lookup *attachments, uint64_t state) {
    static const Column columns[] = {
        {"slot", "Slot", UNIT_PLAIN},
        {"role", "Role", UNIT_TEXT},
        {"resource", "Id", UNIT_PLAIN},
        {"name", "Name", UNIT_TEXT},
        {"format", "Format", UNIT_TEXT},
        {"samples", "Samples", UNIT_COUNT},
        {"load", "Load", UNIT_TEXT},
        {"store", "Store", UNIT_TEXT},
        {0},
    };
    Model *model = attachments->model;
    Table *table = report_add_table(
        report, &(Table){.key = "attachments", .title = "Targets", .columns = columns});
    each_looked_up(AttachmentRow, row, attachments, state) {
        table_add(table, integer_cell(row->slot), name_cell(model, row->role),
                  id_cell(row->resource), resource_name_cell(model, row->resource),
                  name_cell(model, row->format), optional_cell(row->samples),
                  name_cell(model, row->load), name_cell(model, row->store));
    }
}

static void add_statistics(Report *report, Model *model, const EventRow *event) {
    static const Column columns[] = {
        {"name", "Statistic", UNIT_TEXT}, {"value", "Count", UNIT_COUNT}, {0}};
    Table *table = report_add_table(
        report, &(Table){.key = "statistics", .title = "Pipeline statistics", .columns = columns});

    Scan scan = {.frames = event->frame ? range_of(event->frame, event->frame) : (Range){0}};
    each_scanned (StatisticRow, statistic, model, &scan) {
        if (statistic->event == event->id) {
            table_add(table, name_cell(model, statistic->name), integer_cell(statistic->value));
        }
    }
    if (event->pipeline && trace_count_rows(model_trace(model), TABLE_STATISTIC) == 0) {
        report_note(report, "For pipeline statistics, where the driver has them, record with "
                            "--detail draws --capture statistics.");
    }
}

static void describe(Report *report, Model *model, const Events *lineage) {
    const EventRow *event = lineage->items;
    Lookup attachments = lookup_by(model, AttachmentRow, state);
    add_event(report, &attachments, lineage);
    add_call(report, model, event);
    add_path(report, model, lineage);

    // The draws of a multi-draw share its pipeline and state.
    bool expanded = lineage->count > 1 && event[1].kind == EVENT_DRAW;
    const EventRow *command = expanded ? &event[1] : event;
    add_pipeline_state(report, model, command->pipeline, command);
    add_statistics(report, model, command);
    add_attachments(report, &attachments, innermost(lineage, EVENT_PASS).state);
    lookup_free(&attachments);

    Lookup parts = lookup_by(model, BarrierRow, state);
    add_barrier_parts(add_parts_table(report), &parts, event->state, MISSING);
    lookup_free(&parts);
}

static bool answer(const Question *question) {
    Id id;
    if (!require_id(question, "events", &id)) {
        return false;
    }

    Events lineage = find_lineage(question->model, id);
    if (lineage.count == 0) {
        fail_for_lack_of(question, "event", id);
        return suggest(question->error, "The events view lists the ids.");
    }
    describe(question->report, question->model, &lineage);
    array_free(&lineage);
    return true;
}

const View event_view = {
    .name = "event",
    .summary = "one event: its call, command buffer, shaders, state and targets",
    .options = (const Option[]){{.name = "id", .value = "ID", .help = "the event"}, {0}},
    .answer = answer,
};
