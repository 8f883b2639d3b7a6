// Plays one scene on a small stage: vulkan-scenes SCENE [ARGUMENT...]
#include "scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const Scene *find_scene(const char *name) {
#define AS_ITEM(list) list,
    static const Scene *const lists[] = {SCENE_LISTS(AS_ITEM)};

    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (const Scene *scene = lists[list]; scene->name; scene++) {
            if (strcmp(scene->name, name) == 0) {
                return scene;
            }
        }
    }
    return NULL;
}

int main(int count, char **words) {
    const Scene *scene = count > 1 ? find_scene(words[1]) : NULL;
    if (!scene) {
        fputs("Usage: vulkan-scenes SCENE [ARGUMENT...]\n", stderr);
        return EXIT_FAILURE;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);

    GpuOptions options = scene->needs;
    options.name = scene->name;
    Stage stage = stage_open(&options, 32);
    stage.arguments = words + 2;
    scene->play(&stage);
    stage_close(&stage);
    return EXIT_SUCCESS;
}
