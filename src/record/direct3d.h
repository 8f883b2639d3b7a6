// The Direct3D translation layers of Proton and Wine.
#pragma once

#include "record/environment.h"

// Has DXVK and vkd3d-proton pass a program's markers and resource names on to Vulkan.
void forward_direct3d_markers(Environment *environment, Arena *arena);
