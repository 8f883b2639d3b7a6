// Turns one process's rows into the HUD's figures. Bounded in size. For the recorder's thread.
#pragma once

#include "record/hud/gauges.h"
#include "record/hud/load.h"
#include "record/hud/pace.h"
#include "record/hud/podium.h"

enum {
    MAX_INNER_QUEUES = 16
};

typedef struct {
    const Recording *recording;
    int64_t column_ns;
    int64_t summarised_ns;
    Figures figures;

    Pace pace;
    Load load;
    Podium podium;
    Gauges gauges;

    // A device inside another, as under Zink, does the same work over again.
    Id inner_device;
    size_t inner_queue_count;
    Id inner_queues[MAX_INNER_QUEUES];
} Watch;

// `watch` must be zeroed. Plots span `history_ns`.
void watch_start(Watch *watch, const Recording *recording, int64_t history_ns, int64_t now_ns);

// The process that a row tells the HUD about, which is 0 for all. False for any other row.
bool row_concerns_hud(TableId table, const void *row, Id *process);

void watch_row(Watch *watch, TableId table, const void *row);

// Brings the plots up to date, and twice a second the numbers too. True if it did both.
bool watch_update(Watch *watch, int64_t now_ns);

void watch_free(Watch *watch);
