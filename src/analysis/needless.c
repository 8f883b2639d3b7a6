#include "analysis/needless.h"

#include "analysis/flags.h"

bool changes_owner(Model *model, const BarrierRow *part) {
    return part->part && strstr(model_text(model, part->part), "queue family");
}

// One with a reason does more than its masks show, such as waiting for an event.
static bool is_plain(Model *model, const BarrierRow *part) {
    return part->old_layout == part->new_layout && !part->reason && !changes_owner(model, part);
}

// After an earlier barrier, one from reads to reads may still be what shows a write to a further
// stage or sort of access. So its targets must be among its sources.
static bool adds_no_reader(Model *model, const BarrierRow *part) {
    const char *source_stages = model_text(model, part->source_stages);
    const char *source_access = model_text(model, part->source_access);
    return flags_all_mention(source_access, "READ") &&
           flags_within(model_text(model, part->target_access), source_access) &&
           (flags_within(model_text(model, part->target_stages), source_stages) ||
            flags_within("ALL_COMMANDS", source_stages));
}

bool orders_only_reads(const Lookup *parts, uint64_t state) {
    each_looked_up(BarrierRow, part, parts, state) {
        if (!is_plain(parts->model, part) || !adds_no_reader(parts->model, part)) {
            return false;
        }
    }
    return lookup_first(parts, state);
}

bool is_needless_twice(const Lookup *parts, uint64_t state) {
    each_looked_up(BarrierRow, part, parts, state) {
        if (!is_plain(parts->model, part)) {
            return false;
        }
    }
    return lookup_first(parts, state);
}
