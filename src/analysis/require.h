// What a view needs of its question, and what the user is told when that is lacking.
#pragma once

#include "analysis/view.h"
#include "wire/channel.h"

// Fails, with the cure, if the trace was recorded at less than that detail.
bool require_detail(const Question *question, Detail detail);

// Reads --id, which must be given. `listing` names the view in which ids can be found.
bool require_id(const Question *question, const char *listing, Id *id);

// False, with a cause such as "run.strobo has no event 12."
bool fail_for_lack_of(const Question *question, const char *noun, Id id);
