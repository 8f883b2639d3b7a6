// What --capture asks for: the part of a channel's control block about pictures.
#pragma once

#include <stdalign.h>
#include <stdint.h>

// Each is a bit in a set of kinds.
#define CAPTURE_KIND_NAMES "framebuffer|targets|heatmap|statistics"

enum {
    CAPTURE_FRAMEBUFFER = 1 << 0,
    CAPTURE_TARGETS = 1 << 1,
    CAPTURE_HEATMAP = 1 << 2,
    CAPTURE_STATISTICS = 1 << 3,
};

// Zero captures nothing.
typedef struct {
    alignas(8) int64_t first_frame;
    alignas(8) int64_t last_frame;
    uint32_t kinds;
    uint32_t scale_percent;
    uint32_t tile_size;
} Capture;
