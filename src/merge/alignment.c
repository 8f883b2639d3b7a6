#include "merge/alignment.h"

#include "analysis/statistics.h"
#include "base/clock.h"
#include "base/parse.h"
#include "base/units.h"
#include "merge/collectives.h"

// Exchanges that end further apart than this are not the same ones, or say too little.
#define LOOSEST_MATCH (10 * MILLISECOND)

#define SURE_SHARE 0.9

enum {
    FEWEST_COLLECTIVES = 3
};

static int64_t read_time(Model *model, const char *key) {
    int64_t time;
    const char *text = model_meta(model, key);
    return text && parse_count(text, &time) && time < INT64_MAX / 2 ? time : MISSING;
}

int64_t clock_origin(Model *model) {
    return read_time(model, "clock_origin_ns");
}

static int64_t wall_origin(Model *model) {
    int64_t origin = clock_origin(model);
    int64_t offset = read_time(model, "wall_offset_ns");
    return origin == MISSING || offset == MISSING ? MISSING : origin + offset;
}

static bool align_origins(int64_t reference_ns, int64_t origin_ns, Alignment *alignment) {
    if (reference_ns == MISSING || origin_ns == MISSING) {
        return false;
    }
    alignment->offset_ns = origin_ns - reference_ns;
    return true;
}

static bool share_clock(Model *reference, Model *model) {
    const char *one = model_meta(reference, "clock");
    const char *other = model_meta(model, "clock");
    return one && other && strcmp(one, other) == 0;
}

static bool align_collectives(Model *reference, Model *model, Alignment *alignment) {
    Durations offsets = collective_offsets(reference, model);
    durations_sort(&offsets);
    int64_t middle = median(&offsets);
    array_each (offset, &offsets) {
        *offset = llabs(*offset - middle);
    }
    durations_sort(&offsets);

    *alignment = (Alignment){.method = ALIGNED_BY_COLLECTIVES,
                             .offset_ns = middle,
                             .uncertainty_ns = percentile(&offsets, SURE_SHARE),
                             .collectives = (int64_t)offsets.count};
    array_free(&offsets);
    return alignment->collectives >= FEWEST_COLLECTIVES &&
           alignment->uncertainty_ns <= LOOSEST_MATCH;
}

Alignment align_with(Model *reference, Model *model) {
    Alignment alignment = {.method = ALIGNED_BY_CLOCK};
    if (reference == model ||
        (share_clock(reference, model) &&
         align_origins(clock_origin(reference), clock_origin(model), &alignment)) ||
        align_collectives(reference, model, &alignment)) {
        return alignment;
    }

    alignment = (Alignment){.method = ALIGNED_BY_TIME_OF_DAY, .uncertainty_ns = MISSING};
    if (!align_origins(wall_origin(reference), wall_origin(model), &alignment)) {
        alignment.method = ALIGNED_BY_START;
    }
    return alignment;
}

const char *alignment_method_name(AlignmentMethod method) {
    static const char *const names[] = {"clock", "collectives", "time_of_day", "start"};
    return names[method];
}

const char *alignment_in_words(Arena *arena, const Alignment *alignment) {
    switch (alignment->method) {
    case ALIGNED_BY_CLOCK:
        return "exactly, on the same clock";
    case ALIGNED_BY_COLLECTIVES:
        return arena_format(arena, "by %s collectives, of which nine in ten end within %s",
                            format_count(alignment->collectives).text,
                            format_duration(alignment->uncertainty_ns).text);
    case ALIGNED_BY_TIME_OF_DAY:
        return "by the time of day, and so only as well as the machines' clocks agree";
    default:
        return "by its start alone, since nothing relates the clocks";
    }
}
