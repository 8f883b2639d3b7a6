#include "analysis/differences.h"

#include "analysis/bound.h"
#include "analysis/frames.h"
#include "analysis/names.h"
#include "analysis/overlap.h"
#include "analysis/tally.h"

enum {
    NEIGHBOURS_A_SIDE = 12,
    MOST_WINDOWS = 2 * NEIGHBOURS_A_SIDE + 1,
    MOST_ROWS = 20,
    NEGLIGIBLE = 200, // a difference below this fraction of the frame's time
};

// An item is of a kind of event, or one of these.
enum {
    WHAT_CALL = EVENT_KIND_COUNT,
    WHAT_ZONE,
    WHAT_OWN_WORK,
    WHAT_ALLOCATION
};

typedef struct {
    GroupKey key; // what, name and label
    int64_t times[MOST_WINDOWS];
    int64_t counts[MOST_WINDOWS];
    Id longest; // in the frame itself
    int64_t longest_ns;
    int64_t extra_ns;
} Item;

typedef struct {
    Spans windows; // the frame and its neighbours, in order
    size_t own;    // the frame's place among them
    Tally places;
    Array(Item) items;
} Comparison;

static void choose_windows(Comparison *comparison, const Frames *frames,
                           const FrameRow *const *frame, int64_t typical_ns) {
    const FrameRow *const *first = frame;
    for (int found = 0; first > frames->items && found < NEIGHBOURS_A_SIDE;) {
        first--;
        found += is_steady(*first) && !frame_hitches(*first, typical_ns);
    }

    for (const FrameRow *const *other = first;
         other < frames->items + frames->count && comparison->windows.count < MOST_WINDOWS;
         other++) {
        comparison->own = other == frame ? comparison->windows.count : comparison->own;
        if (other == frame || (is_steady(*other) && !frame_hitches(*other, typical_ns))) {
            array_add(&comparison->windows, frame_span(*other));
        }
    }
}

static Item *item_of(Comparison *comparison, GroupKey key) {
    const Group *group = tally_add_member(&comparison->places, key, 0, MISSING);
    size_t place = (size_t)(group - comparison->places.groups.items);
    while (comparison->items.count <= place) {
        array_add(&comparison->items, (Item){.key = key, .longest_ns = MISSING});
    }
    return &comparison->items.items[place];
}

static void add_span(Comparison *comparison, GroupKey key, Id id, Span span) {
    const Spans *windows = &comparison->windows;
    for (size_t index = first_span_after(windows, span.start);
         index < windows->count && windows->items[index].start <= span.end; index++) {
        Item *item = item_of(comparison, key);
        int64_t time = span_length(span_within(span, windows->items[index]));
        item->times[index] = add_clamped(item->times[index], time);
        item->counts[index] += span.start >= windows->items[index].start;
        if (index == comparison->own && time > item->longest_ns) {
            item->longest = id;
            item->longest_ns = time;
        }
    }
}

// Without finer events, whole submissions are all there is to compare.
static void add_gpu_work(Comparison *comparison, const Selection *process) {
    const uint32_t kinds[] = {WORK_KINDS & ~KIND_BIT(EVENT_DRAW), KIND_BIT(EVENT_SUBMIT)};
    for (size_t turn = 0; turn < COUNT_OF(kinds) && comparison->items.count == 0; turn++) {
        Scan scan = selection_event_scan(process, kinds[turn], 0);
        each_scanned (EventRow, event, process->model, &scan) {
            if (selection_has_event(process, event)) {
                add_span(comparison, (GroupKey){event->kind, event->name, event->label}, event->id,
                         span_of(event->start_ns, event->duration_ns));
            }
        }
    }
}

static void add_calls(Comparison *comparison, const Selection *process, Id thread) {
    Coverage in_calls = {0};
    each_scanned (CallRow, call, process->model, &(Scan){.times = process->times}) {
        Span span = span_of(call->start_ns, call->duration_ns);
        if (selection_has_call(process, call)) {
            add_span(comparison, (GroupKey){WHAT_CALL, call->name, call->kind}, call->id, span);
        }
        if (call->thread == thread) {
            array_add(&in_calls.spans, span);
        }
    }

    coverage_finish(&in_calls);
    for (size_t index = 0; in_calls.spans.count && index < comparison->windows.count; index++) {
        Span window = comparison->windows.items[index];
        item_of(comparison, (GroupKey){.first = WHAT_OWN_WORK})->times[index] =
            span_length(window) - coverage_within(&in_calls, window);
    }
    coverage_free(&in_calls);
}

static void add_zones_and_allocations(Comparison *comparison, const Selection *process) {
    each_scanned (ZoneRow, zone, process->model, &(Scan){.times = process->times}) {
        if (selection_has_thread(process, zone->thread)) {
            add_span(comparison, (GroupKey){.first = WHAT_ZONE, .second = zone->name}, 0,
                     span_of(zone->start_ns, zone->duration_ns));
        }
    }
    each_row (AllocationRow, allocation, process->model) {
        const HeapRow *heap = model_find(process->model, HeapRow, allocation->heap);
        const DeviceRow *device = heap ? model_find(process->model, DeviceRow, heap->device) : NULL;
        if (device && device->process == process->process) {
            add_span(comparison, (GroupKey){.first = WHAT_ALLOCATION, .second = heap->name}, 0,
                     span_of(allocation->start_ns, 0));
        }
    }
}

static int64_t typical_of(const Comparison *comparison, const int64_t *values) {
    Durations others = {0};
    for (size_t index = 0; index < comparison->windows.count; index++) {
        if (index != comparison->own) {
            array_add(&others, values[index]);
        }
    }
    return take_median(&others);
}

static int by_extra(const void *left, const void *right) {
    const Item *one = left;
    const Item *other = right;
    return one->extra_ns != other->extra_ns ? ORDER(other->extra_ns, one->extra_ns)
                                            : ORDER(one->longest, other->longest);
}

static void add_item(Table *table, Model *model, const Comparison *comparison, const Item *item) {
    static const char *const whats[] = {"call", "zone", "CPU", "allocation"};
    int64_t what = item->key.first;
    bool timed = what != WHAT_ALLOCATION;
    bool counted = what != WHAT_OWN_WORK;

    table_add(table, text_cell(what < WHAT_CALL ? event_kind_name(what) : whats[what - WHAT_CALL]),
              counted ? name_cell(model, item->key.second)
                      : text_cell("outside the recorded calls"),
              name_cell(model, item->key.third),
              integer_cell(timed ? item->times[comparison->own] : MISSING),
              integer_cell(timed ? typical_of(comparison, item->times) : MISSING),
              integer_cell(timed ? item->extra_ns : MISSING),
              integer_cell(counted ? item->counts[comparison->own] : MISSING),
              integer_cell(counted ? typical_of(comparison, item->counts) : MISSING),
              id_cell(what < WHAT_CALL ? item->longest : 0),
              id_cell(what == WHAT_CALL ? item->longest : 0));
}

static void add_items(Table *table, Model *model, Comparison *comparison) {
    array_each (item, &comparison->items) {
        item->extra_ns = item->times[comparison->own] - typical_of(comparison, item->times);
    }
    array_sort(&comparison->items, by_extra);

    int64_t negligible = span_length(comparison->windows.items[comparison->own]) / NEGLIGIBLE;
    array_each (item, &comparison->items) {
        bool is_new = item->counts[comparison->own] && !typical_of(comparison, item->counts);
        if (item->extra_ns <= negligible && !is_new) {
            continue;
        }
        if (table->row_count < MOST_ROWS) {
            add_item(table, model, comparison, item);
        } else {
            table->omitted++;
        }
    }
}

static void add_compared(Table *table, const Comparison *comparison, const FrameRow *frame) {
    int64_t lengths[MOST_WINDOWS];
    for (size_t index = 0; index < comparison->windows.count; index++) {
        lengths[index] = span_length(comparison->windows.items[index]);
    }
    table_add(table, id_cell(frame->id), integer_cell(frame->number),
              integer_cell(frame->duration_ns), integer_cell(typical_of(comparison, lengths)),
              integer_cell((int64_t)comparison->windows.count - 1));
}

static void compare(Table *table, Comparison *comparison, const Selection *selection, Id thread) {
    const Spans *windows = &comparison->windows;
    Selection process =
        selection_during(selection, range_of(windows->items[0].start, array_last(windows)->end));
    add_gpu_work(comparison, &process);
    add_calls(comparison, &process, thread);
    add_zones_and_allocations(comparison, &process);
    add_items(table, selection->model, comparison);
}

void add_differences(Report *report, const Selection *selection, const FrameRow *const *frame,
                     int64_t typical_ns) {
    static const Column compared_columns[] = {
        {"frame", NULL, UNIT_PLAIN},
        {"frame_number", "Frame", UNIT_PLAIN},
        {"duration_ns", "Duration", UNIT_DURATION},
        {"typical_ns", "Typical", UNIT_DURATION},
        {"neighbours", "Of frames nearby", UNIT_COUNT},
        {0},
    };
    static const Column columns[] = {
        {"what", "What", UNIT_TEXT},
        {"name", "Name", UNIT_TEXT},
        {"label", "Label", UNIT_TEXT},
        {"duration_ns", "Here", UNIT_DURATION},
        {"typical_ns", "Typical", UNIT_DURATION},
        {"extra_ns", "Extra", UNIT_DURATION},
        {"count", "Count", UNIT_COUNT},
        {"typical_count", "Typical count", UNIT_COUNT},
        {"event", NULL, UNIT_PLAIN},
        {"call", NULL, UNIT_PLAIN},
        {0},
    };
    Table *compared = report_add_table(report, &(Table){.key = "compared",
                                                        .title = "One frame against a typical one",
                                                        .columns = compared_columns,
                                                        .shape = SHAPE_RECORD});
    Table *differences = report_add_table(
        report, &(Table){.key = "differences", .title = "What differed", .columns = columns});
    if (!frame) {
        return;
    }

    Comparison comparison = {0};
    choose_windows(&comparison, &selection->frames, frame, typical_ns);
    add_compared(compared, &comparison, *frame);
    if (comparison.windows.count > 1) {
        compare(differences, &comparison, selection, (*frame)->thread);
    } else {
        report_note(report, "There is no ordinary frame here to compare it with.");
    }
    array_free(&comparison.windows);
    array_free(&comparison.items);
    tally_free(&comparison.places);
}
