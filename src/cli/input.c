#include "analysis/run.h"
#include "cli/progress.h"
#include "cli/show.h"
#include "import/import.h"

Model *open_input(Invocation *invocation, const char *path) {
    Model *model = import_open(path, progress_begin("reading", path), &invocation->error);
    progress_end();
    return model;
}

void close_input(Model *model) {
    Arena arena = {0};
    const char *damage = run_damage(model, &arena);
    if (damage) {
        say("warning: %s", damage);
    } else if (model_meta(model, "cut_short")) {
        say("warning: %s is cut short. Only what is whole is shown.", model_name(model));
    }
    arena_free(&arena);
    model_close(model);
}
