// The model that a server's views run on. One thread at a time.
#pragma once

#include "analysis/selection.h"
#include "analysis/timeline/window.h"

typedef struct {
    Model *model;
} Zoom;

static inline void zoom_free(Zoom *zoom) {
    *zoom = (Zoom){.model = zoom->model};
}

static inline bool zoom_run(Zoom *zoom, const View *view, const Arguments *arguments,
                            Report *report, Error *error) {
    return view_run(view, zoom->model, arguments, report, error);
}
