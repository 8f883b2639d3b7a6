// What `strobo memory` and `strobo leaks` have in common.
#pragma once

#include "cli/show.h"

// Fails if an option is neither the command's nor the view's. Keeps long lists short in text.
bool prepare_memory_view(Invocation *invocation, const Command *command, const View *view,
                         Format *format);
