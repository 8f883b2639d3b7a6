// The work of one frame, under these labels:
//
//   scene   shadows
//           sky
//           reflection   columns, orbs, backdrop
//           lighting     columns, orbs, sea, backdrop
//   post    bloom        highlights, blur across, blur down
//           tone map
#pragma once

#include "scene/scene.h"

// The turns of each pass's shader loop. More turns sample the same picture more finely.
typedef struct {
    int32_t sky;
    int32_t lighting;
    int32_t bloom;
} Effort;

// Leaves IMAGE_PICTURE in COLOR_ATTACHMENT_OPTIMAL layout.
void record_passes(const Gpu *gpu, VkCommandBuffer commands, const Scene *scene, Effort effort);
