#include "doctor/doctor.h"
#include "record/environment.h"
#include "record/probes.h"

static void examine(void) {
    Arena arena = {0};
    Error error = {0};
    Environment environment;
    bool ready = environment_open(&environment, &arena, &error);

    finding("Strobo", "recording", ready, ready ? "version " STROBO_VERSION : error.cause,
            error.cure);
#ifdef __x86_64__
    finding("Strobo", "32-bit programs", find_installed(&arena, PROBE_32_FILE, &error), NULL,
            "Install the package that ./dev package builds.");
#endif
    environment_close(&environment);
    arena_free(&arena);
}

const Examination installation_examination = {"the installation", examine};
