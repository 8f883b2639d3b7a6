#include "cli/cpu.h"

#include "base/clock.h"
#include "record/cpu/sampling.h"

enum {
    USUAL_RATE = 1000,
    HIGHEST_RATE = 10000
};

bool read_cpu_options(Arena *arena, const Arguments *arguments, RecordOptions *chosen,
                      Error *error) {
    int64_t rate = USUAL_RATE;
    if (!argument_text(arguments, "cpu")) {
        return !argument_text(arguments, "cpu-rate") || fail(error, "--cpu-rate needs --cpu.");
    }
    if (!argument_count(arguments, "cpu-rate", &rate, error)) {
        return false;
    }
    if (rate < 1 || rate > HIGHEST_RATE) {
        return fail(error, "--cpu-rate takes 1 to %d samples a second.", HIGHEST_RATE);
    }

    CpuOptions *options = arena_new(arena, CpuOptions, 1);
    options->period_ns = SECOND / rate;
    array_add(&chosen->invitations, (Invitation){&cpu_companion, options});
    return true;
}
