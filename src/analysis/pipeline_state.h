// One pipeline: its shaders, and its state stage by stage.
#pragma once

#include "analysis/view.h"

// The `pipeline` record, `shaders` and `state`, each empty where there is nothing to say. The state
// includes the event's own, unless that is NULL.
void add_pipeline_state(Report *report, Model *model, Id pipeline, const EventRow *event);
