// Render and depth targets: what each is, and which passes write it when.
#include "analysis/names.h"
#include "analysis/require.h"
#include "analysis/selection.h"
#include "analysis/tally.h"
#include "analysis/unread.h"
#include "base/parse.h"

#include <assert.h>

// Passes that are alike, and one of their attachments.
typedef struct {
    const Group *passes; // by name, label and state; `extra` sums their offsets
    const AttachmentRow *attachment;
} Write;

typedef Array(Write) Writes;

// For each frame, 1 + the time at which its first GPU work starts.
static Map find_gpu_starts(const Selection *selection) {
    Map starts = {0};
    Scan scan = selection_event_scan(selection, ~KIND_BIT(EVENT_DRAW), EVENT_BIT(start_ns));
    each_scanned (EventRow, event, selection->model, &scan) {
        uint64_t known = map_get(&starts, (uint64_t)event->frame);
        if (event->start_ns >= 0 && (!known || (uint64_t)event->start_ns + 1 < known) &&
            selection_has_event(selection, event)) {
            map_put(&starts, (uint64_t)event->frame, (uint64_t)event->start_ns + 1);
        }
    }
    return starts;
}

static Tally tally_passes(const Selection *selection) {
    Tally passes = {0};
    Map starts = find_gpu_starts(selection);
    Scan scan = selection_event_scan(selection, KIND_BIT(EVENT_PASS),
                                     EVENT_BIT(name) | EVENT_BIT(label) | EVENT_BIT(state) |
                                         EVENT_BIT(start_ns) | TALLIED_BITS);
    each_scanned (EventRow, pass, selection->model, &scan) {
        if (selection_has_event(selection, pass)) {
            Group *group = tally_add_event(
                &passes, (GroupKey){pass->name, pass->label, (int64_t)pass->state}, pass);
            uint64_t first = map_get(&starts, (uint64_t)pass->frame);
            if (first && pass->start_ns >= 0) {
                group->extra = add_clamped(group->extra, pass->start_ns - (int64_t)(first - 1));
            }
        }
    }
    map_free(&starts);
    return passes;
}

static Cell offset_cell(const Selection *selection, const Group *passes) {
    return per_cell(selection->frames.count ? passes->extra : MISSING,
                    passes->count - passes->untimed);
}

static int by_offset(const void *left, const void *right) {
    const Group *one = left;
    const Group *other = right;
    int64_t offset = one->extra / larger(one->count - one->untimed, 1);
    int64_t other_offset = other->extra / larger(other->count - other->untimed, 1);
    return offset != other_offset ? ORDER(offset, other_offset) : ORDER(one->worst, other->worst);
}

// An image that a pass has attached twice, as for depth and for stencil, counts once.
static Writes list_writes(Model *model, const Tally *passes) {
    Writes writes = {0};
    Lookup attachments = lookup_by(model, AttachmentRow, state);
    Text input = model_find_text(model, "input");

    array_each (group, &passes->groups) {
        Map written = {0};
        each_looked_up(AttachmentRow, row, &attachments, (uint64_t)group->third) {
            if (row->role != input && !map_get(&written, (uint64_t)row->resource)) {
                map_put(&written, (uint64_t)row->resource, true);
                array_add(&writes, (Write){group, row});
            }
        }
        map_free(&written);
    }
    lookup_free(&attachments);
    return writes;
}

// A group's `extra` is the place of one of its writes.
static Tally tally_targets(const Writes *writes) {
    Tally targets = {0};
    array_each (write, writes) {
        const AttachmentRow *row = write->attachment;
        GroupKey key = row->resource ? (GroupKey){.first = row->resource}
                                     : (GroupKey){.second = row->role, .third = row->format};
        tally_add_group(&targets, key, write->passes)->extra = write - writes->items;
    }
    tally_rank(&targets);
    return targets;
}

static Cell extent_cell(const Lookup *states, uint64_t own, uint64_t of_pass, const char *key) {
    const char *value = state_value(states, own, key);
    value = value ? value : state_value(states, of_pass, key);
    int64_t extent;
    return integer_cell(value && parse_count(value, &extent) ? extent : MISSING);
}

static void add_targets(const Question *question, const Selection *selection, const Writes *writes,
                        int64_t busy) {
    static const Column columns[] = {
        {"resource", "Id", UNIT_PLAIN},      {"name", "Target", UNIT_TEXT},
        {"role", "Role", UNIT_TEXT},         {"width", "Width", UNIT_COUNT},
        {"height", "Height", UNIT_COUNT},    {"format", "Format", UNIT_TEXT},
        {"samples", "Samples", UNIT_COUNT},  {"size", "Size", UNIT_BYTES},
        {"usage", NULL, UNIT_TEXT},          EVENT_GROUP_COLUMNS,
        {"unread", "Never read", UNIT_FLAG}, {0},
    };
    Model *model = question->model;
    Table *table = report_add_table(
        question->report, &(Table){.key = "targets", .title = "Targets", .columns = columns});
    table_hide(question->report, table, (const char *[]){"total_ns", "mean_ns", "max_ns", NULL});

    Tally targets = tally_targets(writes);
    Lookup states = lookup_by(model, StateRow, hash);
    Map unread = find_unread_targets(model);
    targets.groups.count = table_limit(table, targets.groups.count, question->limit);
    array_each (target, &targets.groups) {
        assert((size_t)target->extra < writes->count);
        const AttachmentRow *row = writes->items[target->extra].attachment;
        const ResourceRow *found = model_find(model, ResourceRow, row->resource);
        ResourceRow image = found ? *found : (ResourceRow){.size = MISSING};

        table_add(table, id_cell(row->resource), name_cell(model, image.name),
                  name_cell(model, row->role),
                  extent_cell(&states, image.state, row->state, "width"),
                  extent_cell(&states, image.state, row->state, "height"),
                  name_cell(model, row->format), optional_cell(row->samples),
                  integer_cell(image.size), text_cell(state_value(&states, image.state, "usage")),
                  EVENT_GROUP_CELLS(target, selection->frames.count, busy),
                  integer_cell(map_get(&unread, (uint64_t)row->resource) != 0));
    }
    map_free(&unread);
    lookup_free(&states);
    tally_free(&targets);
}

static void add_writes(const Question *question, const Selection *selection, const Writes *writes,
                       int64_t busy) {
    static const Column columns[] = {
        {"resource", "Id", UNIT_PLAIN},
        {"name", "Target", UNIT_TEXT},
        {"pass", "Pass", UNIT_TEXT},
        {"label", "Label", UNIT_TEXT},
        {"role", "Role", UNIT_TEXT},
        {"load", "Load", UNIT_TEXT},
        {"store", "Store", UNIT_TEXT},
        {"offset_ns", "Into the frame", UNIT_DURATION},
        EVENT_GROUP_COLUMNS,
        {0},
    };
    Model *model = question->model;
    Table *table = report_add_table(
        question->report, &(Table){.key = "writes", .title = "Written by", .columns = columns});
    table_hide(question->report, table,
               (const char *[]){"total_ns", "per_frame_ns", "max_ns", NULL});

    size_t count = table_limit(table, writes->count, question->limit);
    assert(count <= writes->count);
    for (size_t index = 0; index < count; index++) {
        const AttachmentRow *row = writes->items[index].attachment;
        const Group *passes = writes->items[index].passes;
        table_add(table, id_cell(row->resource), resource_name_cell(model, row->resource),
                  name_cell(model, passes->first), name_cell(model, passes->second),
                  name_cell(model, row->role), name_cell(model, row->load),
                  name_cell(model, row->store), offset_cell(selection, passes),
                  EVENT_GROUP_CELLS(passes, selection->frames.count, busy));
    }
}

static bool list_targets(const Question *question, Selection *selection) {
    if (!require_detail(question, DETAIL_PASSES)) {
        return false;
    }

    selection_keep_steady(selection, question->report);
    Tally passes = tally_passes(selection);
    array_sort(&passes.groups, by_offset);
    Writes writes = list_writes(question->model, &passes);
    int64_t busy = writes.count ? selection_gpu_busy(selection) : MISSING;
    add_targets(question, selection, &writes, busy);
    add_writes(question, selection, &writes, busy);
    report_note(question->report, writes.count
                                      ? "A pass's whole time counts towards each of its targets."
                                      : "No pass here has targets that the trace knows of.");
    array_free(&writes);
    tally_free(&passes);
    return true;
}

static bool answer(const Question *question) {
    return answer_about_selection(question, list_targets);
}

const View targets_view = {
    .name = "targets",
    .summary = "render and depth targets, and the passes that write them",
    .answer = answer,
};
