#include "analysis/code/stages.h"

StageFinder stage_finder_make(Model *model) {
    return (StageFinder){lookup_by(model, ShaderRow, pipeline),
                         lookup_by(model, LinkedLibraryRow, pipeline)};
}

void stage_finder_free(StageFinder *finder) {
    lookup_free(&finder->shaders);
    lookup_free(&finder->libraries);
}

// Libraries may be made of libraries.
Stages stages_of(const StageFinder *finder, Id pipeline) {
    Stages stages = {0};
    Array(Id) parts = {0};
    Map seen = {0};
    array_add(&parts, pipeline);

    for (size_t index = 0; index < parts.count; index++) {
        uint64_t part = (uint64_t)parts.items[index];
        if (map_get(&seen, part) || !part) {
            continue;
        }
        map_put(&seen, part, true);

        each_looked_up(ShaderRow, shader, &finder->shaders, part) {
            array_add(&stages, shader);
        }
        each_looked_up(LinkedLibraryRow, link, &finder->libraries, part) {
            array_add(&parts, link->library);
        }
    }
    map_free(&seen);
    array_free(&parts);
    return stages;
}

bool is_invoked_by_rays(Model *model, Text stage) {
    static const char *const stages[] = {"miss", "closest_hit", "any_hit", "intersection",
                                         "callable"};
    for (size_t index = 0; stage && index < COUNT_OF(stages); index++) {
        if (strcmp(model_text(model, stage), stages[index]) == 0) {
            return true;
        }
    }
    return false;
}

bool includes_stage(Model *model, Text stages, Text stage) {
    return stages && stage && strstr(model_text(model, stages), model_text(model, stage));
}
