#include "analysis/training/waits.h"

#include "analysis/bound.h"
#include "analysis/names.h"
#include "analysis/tally.h"
#include "wire/training.h"

enum {
    MOST_WAITS = 1000000
};

// With the outermost operator around it, which is the one that the program called.
typedef struct {
    int64_t start_ns;
    int64_t duration_ns;
    Id thread;
    Text operator_name;
    int64_t operator_ns;
} OwnedWait;

typedef Array(OwnedWait) OwnedWaits;

static int by_start(const void *left, const void *right) {
    return ORDER(((const OwnedWait *)left)->start_ns, ((const OwnedWait *)right)->start_ns);
}

static OwnedWaits find_waits(const Selection *selection, const Scan *scan) {
    OwnedWaits waits = {0};
    Text kind = model_find_text(selection->model, "wait");
    each_scanned (CallRow, call, selection->model, scan) {
        if (call->kind == kind && waits.count < MOST_WAITS && selection_has_call(selection, call)) {
            array_add(&waits, (OwnedWait){.start_ns = call->start_ns,
                                          .duration_ns = call->duration_ns,
                                          .thread = call->thread});
        }
    }
    array_sort(&waits, by_start);
    return waits;
}

static void claim(OwnedWaits *waits, const ZoneRow *zone) {
    Span span = span_of(zone->start_ns, zone->duration_ns);
    size_t first = 0;
    for (size_t beyond = waits->count; first < beyond;) {
        size_t middle = first + (beyond - first) / 2;
        if (waits->items[middle].start_ns < span.start) {
            first = middle + 1;
        } else {
            beyond = middle;
        }
    }

    for (; first < waits->count && waits->items[first].start_ns < span.end; first++) {
        OwnedWait *wait = &waits->items[first];
        if (wait->thread == zone->thread && zone->duration_ns > wait->operator_ns) {
            wait->operator_name = zone->name;
            wait->operator_ns = zone->duration_ns;
        }
    }
}

static Tally tally_waits(const Selection *selection, Text operator_kind) {
    Scan scan = {.times = selection_extent(selection), .spares_submissions = true};
    OwnedWaits waits = find_waits(selection, &scan);
    each_scanned (ZoneRow, zone, selection->model, &(Scan){.times = scan.times}) {
        if (zone->kind == operator_kind) {
            claim(&waits, zone);
        }
    }

    Tally tally = {0};
    array_each (wait, &waits) {
        if (wait->operator_name) {
            tally_add(&tally, wait->operator_name, 0, wait->duration_ns);
        }
    }
    tally_rank(&tally);
    array_free(&waits);
    return tally;
}

void add_operator_waits(Report *report, const Selection *selection, int64_t limit) {
    static const Column columns[] = {
        {"name", "Operator", UNIT_TEXT},
        {"waits_per_frame", "Waits per frame", UNIT_REAL},
        {"per_frame_ns", "Per frame", UNIT_DURATION},
        {"count", "Waits", UNIT_COUNT},
        {"total_ns", "Total", UNIT_DURATION},
        {0},
    };
    Text kind = model_find_text(selection->model, KIND_OPERATOR);
    Tally tally = kind < 0 ? (Tally){0} : tally_waits(selection, kind);
    int64_t frames = (int64_t)selection->frames.count;

    if (tally.groups.count) {
        Table *table = report_add_table(report, &(Table){.key = "waits",
                                                         .title = "Operators that wait for the GPU",
                                                         .columns = columns});
        tally.groups.count = table_limit(table, tally.groups.count, limit);
        array_each (group, &tally.groups) {
            table_add(table, name_cell(selection->model, group->first),
                      share_cell(group->count, frames), per_cell(group->total_ns, frames),
                      integer_cell(group->count), integer_cell(group->total_ns));
        }
    }
    tally_free(&tally);
}
