// One CPU zone, and the calls that its thread made in it.
#include "analysis/names.h"
#include "analysis/require.h"
#include "analysis/timeline/tracks.h"

typedef Array(CallRow) Calls;

static int by_start(const void *left, const void *right) {
    return ORDER(((const CallRow *)left)->start_ns, ((const CallRow *)right)->start_ns);
}

static Calls calls_in(Model *model, const ZoneRow *zone) {
    Span span = span_of(zone->start_ns, zone->duration_ns);
    Calls calls = {0};
    each_scanned (CallRow, call, model, &(Scan){.times = range_of(span.start, span.end)}) {
        if (call->thread == zone->thread && call->start_ns >= span.start &&
            call->start_ns < span.end) {
            array_add(&calls, *call);
        }
    }
    array_sort(&calls, by_start);
    return calls;
}

static void add_zone(Report *report, Model *model, const ZoneRow *zone, const Calls *calls) {
    static const Column columns[] = {
        {"id", NULL, UNIT_PLAIN},
        {"name", "Zone", UNIT_TEXT},
        {"thread", "Thread", UNIT_TEXT},
        {"start_ns", "Start", UNIT_TIME},
        {"duration_ns", "Duration", UNIT_DURATION},
        {"in_calls_ns", "In recorded calls", UNIT_DURATION},
        {0},
    };
    Coverage busy = {0};
    array_each (call, calls) {
        array_add(&busy.spans, span_of(call->start_ns, call->duration_ns));
    }
    coverage_finish(&busy);

    Table *table =
        report_add_table(report, &(Table){.key = "zone", .columns = columns, .shape = SHAPE_FACTS});
    table_add(table, id_cell(zone->id), name_cell(model, zone->name),
              text_cell(thread_track_name(model, &report->arena, zone->thread)),
              integer_cell(zone->start_ns), integer_cell(zone->duration_ns),
              integer_cell(coverage_within(&busy, span_of(zone->start_ns, zone->duration_ns))));
    coverage_free(&busy);
}

static void add_calls(const Question *question, Calls calls) {
    static const Column columns[] = {
        {"id", "Id", UNIT_PLAIN},
        {"name", "Call", UNIT_TEXT},
        {"kind", "Kind", UNIT_TEXT},
        {"start_ns", "Start", UNIT_TIME},
        {"duration_ns", "Duration", UNIT_DURATION},
        {0},
    };
    Model *model = question->model;
    Table *table = report_add_table(
        question->report, &(Table){.key = "calls", .title = "Calls in it", .columns = columns});

    calls.count = table_limit(table, calls.count, question->limit);
    array_each (call, &calls) {
        table_add(table, id_cell(call->id), name_cell(model, call->name),
                  name_cell(model, call->kind), integer_cell(call->start_ns),
                  integer_cell(call->duration_ns));
    }
}

static bool answer(const Question *question) {
    Model *model = question->model;
    Id id = 0;
    if (!argument_count(question->arguments, "id", &id, question->error)) {
        return false;
    }
    if (!id) {
        report_note(question->report, "Name a zone with --id. The timeline view lists their ids.");
        return true;
    }

    each_scanned (ZoneRow, zone, model, &(Scan){.ids = range_of(id, id)}) {
        Calls calls = calls_in(model, zone);
        add_zone(question->report, model, zone, &calls);
        add_calls(question, calls);
        array_free(&calls);
        return true;
    }
    return fail_for_lack_of(question, "zone", id);
}

const View zone_view = {
    .name = "zone",
    .summary = "a CPU zone, and the calls made in it",
    .options = (const Option[]){{.name = "id", .value = "ID", .help = "the zone"}, {0}},
    .answer = answer,
};
