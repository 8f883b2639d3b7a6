// What --capture asks for: the part of a channel's control block about pictures.
#pragma once

#include "wire/schema.h"

#include <stdalign.h>

// Each is a bit in a set of kinds.
#define CAPTURE_KIND_NAMES "framebuffer|targets|heatmap|statistics|shaders"

enum {
    CAPTURE_FRAMEBUFFER = 1 << 0,
    CAPTURE_TARGETS = 1 << 1,
    CAPTURE_HEATMAP = 1 << 2,
    CAPTURE_STATISTICS = 1 << 3,
    CAPTURE_SHADERS = 1 << 4,
};

// Without --frames: late enough for shaders and caches to be warm, early enough for short runs.
enum {
    FRAME_AFTER_WARM_UP = 5
};

// Zero captures nothing.
typedef struct {
    alignas(8) int64_t first_frame;
    alignas(8) int64_t last_frame;
    uint32_t frames_are_chosen; // by --frames
    uint32_t kinds;             // taken in those frames
    uint32_t on_demand;         // may be asked for in any frame
    uint32_t allowed;           // both, and so what the probe prepares for
    uint32_t scale_percent;
    uint32_t tile_size;
} Capture;

// Whether a pass's heatmap counts towards its frame's: its proportions are within 3% of those.
static inline bool shows_same_view(const ImageRow *pass, const ImageRow *frame) {
    double ratio =
        (double)pass->width * (double)frame->height / ((double)pass->height * (double)frame->width);
    return ratio > 0.97 && ratio < 1.03;
}
