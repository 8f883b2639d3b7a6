// Memory, or objects, that a program keeps adding to.
#include "analysis/findings/inquiry.h"
#include "analysis/memory/leaks.h"
#include "base/units.h"

#include <math.h>

// It ends in a failed allocation, which outweighs any share of a frame.
#define GROWTH_WEIGHT 1

static const char *rate_in_words(Arena *arena, const Leak *leak) {
    bool by_frames = isfinite(leak->bytes_per_frame);
    double rate = by_frames ? leak->bytes_per_frame : leak->bytes_per_second;
    if (!(rate >= 1 && rate < (double)INT64_MAX)) {
        return arena_format(arena, "%s objects so far", format_count(leak->count).text);
    }
    return arena_format(arena, "%s more each %s", format_bytes(llround(rate)).text,
                        by_frames ? "frame" : "second");
}

static const char *evidence_of(Arena *arena, const Leaks *leaks) {
    const Leak *leak = leaks->items;
    int64_t others = (int64_t)leaks->count - 1;
    return arena_format(
        arena, "They pile up, to %s%s%s.%s", format_count(leak->count).text,
        leak->bytes > 0 ? arena_format(arena, " that hold %s", format_bytes(leak->bytes).text) : "",
        leak->where ? arena_format(arena, ", made at %s", leak->where) : "",
        others ? arena_format(arena, " %s other group%s growing too.", format_count(others).text,
                              others == 1 ? " is" : "s are")
               : "");
}

void look_at_memory(Inquiry *inquiry) {
    Arena *arena = inquiry->arena;
    Leaks leaks = find_growing(inquiry->model, arena);
    if (leaks.count) {
        const Leak *fastest = leaks.items;
        const char *kind = fastest->kind ? fastest->kind : "resource";
        Finding finding = {
            .kind = "growing_memory",
            .title =
                fastest->name
                    ? arena_format(arena, "Memory keeps growing: %s \"%s\"", kind, fastest->name)
                    : arena_format(arena, "Memory keeps growing: unnamed %s objects", kind),
            .evidence = evidence_of(arena, &leaks),
            .advice = fastest->where
                          ? "Free or reuse them; `strobo leaks` lists them all."
                          : "Free or reuse them; record with --stacks to see where they are made.",
            .cost = rate_in_words(arena, fastest),
            .cost_bytes = larger(fastest->bytes, 0),
            .weight = GROWTH_WEIGHT,
            .view = "leaks",
            .resource =
                model_find(inquiry->model, ResourceRow, fastest->example) ? fastest->example : 0,
        };
        array_add(&inquiry->findings, finding);
    }
    array_free(&leaks);
}
