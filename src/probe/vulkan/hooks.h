// The commands that the layer takes over. Each file lists its own, under their canonical names;
// a hook serves the command's aliases too.
#pragma once

#include "vulkan_tables.h"
#include "wire/channel.h"

typedef struct {
    const char *name; // NULL ends a list
    PFN_vkVoidFunction function;

    // If set, the command is hooked only in runs for which this is true.
    bool (*is_needed)(const Control *control);
} Hook;

// The conditional makes the compiler check the function against the command's type.
#define HOOK_IF(command, function, is_needed) \
    { "vk" #command, (PFN_vkVoidFunction)(true ? function : (PFN_vk##command)NULL), is_needed }
#define HOOK(command, function) HOOK_IF(command, function, NULL)

// The first list that names a command wins, so the generated ones come last.
#define HOOK_LISTS(LIST)       \
    LIST(instance_hooks)       \
    LIST(extension_hooks)      \
    LIST(usage_hooks)          \
    LIST(device_hooks)         \
    LIST(queue_hooks)          \
    LIST(submit_hooks)         \
    LIST(wait_hooks)           \
    LIST(swapchain_hooks)      \
    LIST(display_timing_hooks) \
    LIST(command_pool_hooks)   \
    LIST(command_buffer_hooks) \
    LIST(render_pass_hooks)    \
    LIST(pass_hooks)           \
    LIST(label_hooks)          \
    LIST(name_hooks)           \
    LIST(shader_hooks)         \
    LIST(pipeline_hooks)       \
    LIST(memory_hooks)         \
    LIST(buffer_hooks)         \
    LIST(image_hooks)          \
    LIST(sparse_hooks)         \
    LIST(resource_hooks)       \
    LIST(build_hooks)          \
    LIST(barrier_hooks)        \
    LIST(bind_hooks)           \
    LIST(ray_hooks)            \
    LIST(state_hooks)          \
    LIST(action_hooks)

#define AS_DECLARATION(list) extern const Hook list[];
HOOK_LISTS(AS_DECLARATION)
