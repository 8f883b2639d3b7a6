#include "analysis/unread.h"

#include "analysis/flags.h"
#include "analysis/needless.h"

#define WRITING_USAGES "COLOR_ATTACHMENT|DEPTH_STENCIL_ATTACHMENT|TRANSIENT_ATTACHMENT|TRANSFER_DST"
#define WRITING_LAYOUTS                                                             \
    "ATTACHMENT_OPTIMAL|COLOR_ATTACHMENT_OPTIMAL|DEPTH_STENCIL_ATTACHMENT_OPTIMAL|" \
    "DEPTH_ATTACHMENT_OPTIMAL|STENCIL_ATTACHMENT_OPTIMAL|TRANSFER_DST_OPTIMAL"

enum {
    ONLY_WRITTEN = 1,
    MAYBE_READ
};

static bool is(Model *model, Text text, const char *words) {
    return flags_within(model_text(model, text), words);
}

bool is_stored(Model *model, const AttachmentRow *attachment) {
    return is(model, attachment->store, "STORE");
}

static void judge(Map *verdicts, Id resource, bool only_written) {
    if (map_get(verdicts, (uint64_t)resource) != MAYBE_READ) {
        map_put(verdicts, (uint64_t)resource, only_written ? ONLY_WRITTEN : MAYBE_READ);
    }
}

static Map judge_by_passes(Model *model) {
    Map verdicts = {0};
    each_row (AttachmentRow, attachment, model) {
        bool replaces = is(model, attachment->role, "resolve") ||
                        is(model, attachment->load, "CLEAR|DONT_CARE");
        judge(&verdicts, attachment->resource, replaces && !is(model, attachment->role, "input"));
    }
    return verdicts;
}

// A lost record may have been the very change of layout that allowed a read.
static Map judge_by_layouts(Model *model) {
    Map verdicts = {0};
    if (model_rows(model, TABLE_LOSS).count == 0) {
        each_row (BarrierRow, part, model) {
            bool stays_here = !changes_owner(model, part);
            judge(&verdicts, part->resource,
                  stays_here && is(model, part->new_layout, WRITING_LAYOUTS));
        }
    }
    return verdicts;
}

// What is presented, or shares its memory, is read where the trace cannot see.
static bool is_private(const Lookup *states, const ResourceRow *image) {
    const char *flags = state_value(states, image->state, "flags");
    return image->implicit != true && !(flags && strstr(flags, "ALIAS")) &&
           !state_value(states, image->state, "external");
}

// An image made to be copied out is the program's product, even if this run never asked for it.
static bool is_never_readable(const Lookup *states, const Map *layouts, const ResourceRow *image) {
    const char *usage = state_value(states, image->state, "usage");
    return flags_within(usage, WRITING_USAGES) ||
           (usage && !flags_within("TRANSFER_SRC", usage) &&
            map_get(layouts, (uint64_t)image->id) == ONLY_WRITTEN);
}

Map find_unread_targets(Model *model) {
    Map unread = {0};
    if (model_rows(model, TABLE_ATTACHMENT).count == 0) {
        return unread;
    }

    Map passes = judge_by_passes(model);
    Map layouts = judge_by_layouts(model);
    Lookup states = lookup_by(model, StateRow, hash);
    each_row (AttachmentRow, attachment, model) {
        const ResourceRow *image = model_find(model, ResourceRow, attachment->resource);
        if (image && is_stored(model, attachment) && is_private(&states, image) &&
            map_get(&passes, (uint64_t)image->id) == ONLY_WRITTEN &&
            is_never_readable(&states, &layouts, image)) {
            map_put(&unread, (uint64_t)image->id, true);
        }
    }

    lookup_free(&states);
    map_free(&layouts);
    map_free(&passes);
    return unread;
}
