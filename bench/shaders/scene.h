// Scenes whose shaders do a known amount of work. Each has one pipeline, and a square of
// invocations that write their results to an image or a buffer.
#pragma once

#include "gpu/pipelines.h"

// As in code/work.glsl.
typedef struct {
    VkDeviceAddress results;
    VkDeviceAddress world;
    uint32_t side;
    uint32_t turns;
} Work;

enum {
    MAX_STRUCTURES = 3
};

typedef struct {
    Gpu gpu;
    VkPipelineLayout layout;
    VkPipeline pipeline;
    VkPipeline library; // may be null
    Work work;
    Image target;
    Buffer results; // a word for each invocation, in the GPU's own memory
    Buffer room;    // for what ray tracing needs
    uint32_t structure_count;
    VkAccelerationStructureKHR structures[MAX_STRUCTURES];
} Stage;

typedef struct {
    const char *name;
    GpuOptions options;
    void (*prepare)(Stage *stage);
    void (*record)(const Stage *stage, VkCommandBuffer commands);
    bool draws;
} Scene;

// Each list ends with a scene without a name.
extern const Scene compute_scenes[];
extern const Scene drawing_scenes[];
extern const Scene ray_scenes[];

VkDeviceAddress buffer_address(const Gpu *gpu, const Buffer *buffer);

// Orders all commands before it before all after it, and before the host.
void wait_for_all(VkCommandBuffer commands);

// Runs one invocation for each point of the square.
void dispatch_square(const Stage *stage, VkCommandBuffer commands);

// Builds a triangle over the left half of the square and a box over its right quarter, and sets
// `work.world`. It takes the room from WORLD_START on.
enum {
    ROOM_SIZE = 4 << 20,
    WORLD_START = 64 << 10
};
void build_world(Stage *stage);
