// Whether a quantity keeps growing.
//
// The evidence is its floor: at each time, the least that it will ever be again. The floor of a
// leak rises for as long as the run lasts, however much else is streamed in and out on top of it.
// The floor of a cache rises and then stays, and that of plain streaming rises only under the last
// tooth of its saw.
#pragma once

#include "analysis/memory/levels.h"

enum {
    TREND_WINDOWS = 32
};

typedef enum {
    TREND_FLAT,
    TREND_LEVELLED, // it rose, and stopped
    TREND_STEADY,
    TREND_SAWTOOTH,
} TrendKind;

typedef struct {
    TrendKind kind;
    int first; // the window edges between which its rate is best measured
    int last;
} Trend;

// The floor at each window's edge. `swings[0]` is the first edge, and each other one a window.
typedef struct {
    int64_t at[TREND_WINDOWS + 1];
    int64_t deepest_fall;
    int64_t early_peak; // the most in the first half
} Floor;

Floor floor_of(const Swing *swings);

// Whether an object that was made in each window lives to the end.
typedef struct {
    bool from_window[TREND_WINDOWS];
} Survivors;

// More objects, or the same number of ever larger ones.
typedef enum {
    FLOOR_OF_COUNT,
    FLOOR_OF_BYTES,
} FloorUnit;

Trend trend_of(const Floor *floor, FloorUnit unit, const Survivors *survivors);

static inline bool is_growing(Trend trend) {
    return trend.kind >= TREND_STEADY;
}
