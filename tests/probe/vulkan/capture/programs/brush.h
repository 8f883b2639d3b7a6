// Pipelines that paint one rectangle or triangle a draw, built in each way that Vulkan allows.
#pragma once

#include "easel.h"

typedef enum {
    FROM_MODULES,
    FROM_INLINE_CODE, // this and the next need library_options
    FROM_LIBRARIES,
    AS_DERIVATIVE,       // of another in the same call, with its flags in the chain
    FROM_BINARIES,       // in name only: lavapipe ignores them
    FROM_STORED_BINARIES // needs binary_options
} Making;

extern const GpuOptions library_options;
extern const GpuOptions derivative_options;
extern const GpuOptions dynamic_options; // with libraries and transform feedback too

typedef struct {
    const char *name;
    Code vertex; // stroke_code() by default
    Code fragment;
    VkFormat colour_format; // each UNDEFINED if absent
    VkFormat depth_format;
    VkSampleCountFlagBits samples;
    bool alpha_to_coverage;
    bool only_tests_depth;
    bool leaves_hazards_dynamic; // alpha to coverage and depth writes; needs dynamic_options
    bool leaves_test_dynamic;    // and with those, whether depth is tested
    Making making;
    VkPipelineLayout layout; // the easel's by default
} BrushOptions;

Code stroke_code(void);

// The easel owns it.
VkPipeline brush_create(Easel *easel, BrushOptions options);

// As in stroke.glsl. Its edges are fractions of the canvas's width.
typedef struct {
    float left;
    float right;
    float depth;
    float slope; // of the depth, from top to bottom
    uint32_t seed;
    uint32_t turns;
    VkDeviceAddress counter;
} Stroke;

enum {
    TRIANGLE = 3, // the upper right half of the rectangle
    RECTANGLE = 6
};

// `brush` is null if shader objects are bound.
void paint(VkCommandBuffer commands, VkPipelineLayout layout, VkPipeline brush, uint32_t shape,
           Stroke stroke);
