// The things that vulkan-scenes can do. Each file of scenes/ lists its own.
#pragma once

#include "base/memory.h"
#include "stage.h"

typedef struct {
    const char *name; // NULL ends a list
    void (*play)(Stage *stage);
    GpuOptions needs;
} Scene;

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

#define SCENE_LISTS(LIST) \
    LIST(action_scenes)   \
    LIST(frame_scenes)    \
    LIST(label_scenes)    \
    LIST(object_scenes)   \
    LIST(pass_scenes)     \
    LIST(process_scenes)  \
    LIST(ray_scenes)      \
    LIST(script_scenes)   \
    LIST(submission_scenes)

#define AS_DECLARATION(list) extern const Scene list[];
SCENE_LISTS(AS_DECLARATION)
