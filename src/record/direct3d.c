#include "record/direct3d.h"

// DXVK takes one mode, so the user's stays. Without its second option, vkd3d-proton would add
// regions of its own around much of what it does.
void forward_direct3d_markers(Environment *environment, Arena *arena) {
    const char *mode = getenv("DXVK_DEBUG");
    if (!mode || !*mode) {
        environment_set(environment, arena, "DXVK_DEBUG", "markers");
    }

    const char *ours = "debug_utils,app_debug_marker_only";
    const char *users = getenv("VKD3D_CONFIG");
    environment_set(environment, arena, "VKD3D_CONFIG",
                    users && *users ? arena_format(arena, "%s,%s", users, ours) : ours);
}
