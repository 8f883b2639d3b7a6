// What there is to see, laid out as shaders/world.glsl reads it. X is right, Y is up from the sea,
// and Z is away from the camera. It depends on the frame's number alone, so runs are repeatable.
#pragma once

#include <vulkan/vulkan_core.h>

enum {
    MAX_COLUMNS = 512,
    ORB_COUNT = 28
};

typedef struct {
    float x, y, z;
} Vector;

typedef struct {
    Vector top;
    float shade;
} Column;

// One flash of the stroboscope: where it caught the ball.
typedef struct {
    Vector centre;
    float radius;
    Vector colour;
    float brightness;
} Orb;

typedef struct {
    Vector eye;
    float time;
    Orb orbs[ORB_COUNT];
    float aspect;
} Moment;

// Fills in up to MAX_COLUMNS, nearest first, and returns how many.
uint32_t world_build(Column *columns);

void world_pose(Moment *moment, int64_t frame, VkExtent2D size);
