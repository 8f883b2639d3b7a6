// A brush made of shader objects in place of a pipeline.
#pragma once

#include "easel.h"

// Without the extension, opening a device with these ends the program as unsupported.
extern const GpuOptions object_options;

typedef struct {
    uint64_t shaders[2]; // vertex and fragment
} ObjectBrush;

ObjectBrush object_brush_create(const Easel *easel, const char *name, Code fragment,
                                bool is_linked);
void object_brush_destroy(const Easel *easel, ObjectBrush brush);

// Sets all the state that a pipeline would, for a canvas of that size without depth.
void object_brush_bind(const Easel *easel, VkCommandBuffer commands, ObjectBrush brush,
                       VkExtent2D size);
