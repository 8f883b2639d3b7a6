#include "analysis/run.h"
#include "cli/show.h"

Model *open_input(Invocation *invocation, const char *path) {
    return model_open(path, &invocation->error);
}

void close_input(Model *model) {
    Arena arena = {0};
    const char *damage = run_damage(model, &arena);
    if (damage) {
        say("warning: %s", damage);
    }
    arena_free(&arena);
    model_close(model);
}
