#include "record/python.h"

#include "base/clock.h"
#include "record/period.h"
#include "record/probes.h"

#include <inttypes.h>

// The private directory is sure to have no colon in its path, is what a container is shown, and
// takes Python's compiled files away with it.
static bool copy_script(const Environment *environment, Arena *arena, const char *name) {
    return copy_file(arena_format(arena, "%s/python/%s", environment->libraries, name),
                     arena_format(arena, "%s/%s", environment->directory, name));
}

void offer_python_hook(Environment *environment, Arena *arena, const RecordOptions *options) {
    if (!options->operators || !copy_script(environment, arena, "strobo_torch.py") ||
        !copy_script(environment, arena, "sitecustomize.py")) {
        return;
    }

    Period period = period_of(add_clamped(clock_now(), options->delay_ns), options->duration_ns);
    environment_put_first(environment, arena, "PYTHONPATH", environment->directory);
    environment_set(environment, arena, "STROBO_PYTORCH",
                    arena_format(arena, "%s %" PRId64 " %" PRId64, options->operators,
                                 period.start_ns, period.end_ns));
}
