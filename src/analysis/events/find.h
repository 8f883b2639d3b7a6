// One event or call by its id, from tables that are too large for model_find().
#pragma once

#include "analysis/report.h"
#include "model/model.h"

// False, with `found` left as it was, if the trace has none with that id.
bool find_event(Model *model, Id id, EventRow *found);
bool find_call(Model *model, Id id, CallRow *found);

// From the start of a call to that of its work. Null unless both are timed.
Cell delay_cell(const CallRow *call, const EventRow *event);
