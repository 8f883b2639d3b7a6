// Draws of a rectangle by device-generated commands. Without VK_EXT_device_generated_commands in
// the headers, no driver is taken to have it.
#pragma once

#include "easel.h"

extern const GpuOptions generated_options;

typedef struct {
    uint64_t layout;
    Buffer arguments;
    Buffer scratch;
} Generator;

// For draws with that pipeline.
Generator generator_create(const Gpu *gpu, VkPipeline pipeline);
void generator_destroy(const Gpu *gpu, Generator *generator);

// With the pipeline bound. Once in a command buffer.
void generator_draw(const Gpu *gpu, const Generator *generator, VkCommandBuffer commands,
                    VkPipeline pipeline);
