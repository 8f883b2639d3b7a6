#include "doctor/doctor.h"
#include "record/environment.h"

static void examine(void) {
    Arena arena = {0};
    Error error = {0};
    Environment environment;
    bool ready = environment_open(&environment, &arena, &error);

    finding("Strobo", "recording", ready, ready ? "version " STROBO_VERSION : error.cause,
            error.cure);
    environment_close(&environment);
    arena_free(&arena);
}

const Examination installation_examination = {"the installation", examine};
