// What the program was doing while waves ran: its markers, or the targets that it drew to.
#pragma once

#include "analysis/timeline/window.h"

#define OVERLAY_CHOICES "none|markers|targets"

typedef enum {
    OVERLAY_NONE,
    OVERLAY_MARKERS,
    OVERLAY_TARGETS,
} Overlay;

// The `overlays` table: those that are long enough to show in the window.
void add_overlays(Report *report, Model *model, const Window *window, Overlay overlay);
