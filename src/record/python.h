// Brings the start-up hook of src/python to the program's Python interpreters, if it has any.
#pragma once

#include "record/environment.h"
#include "record/record.h"

// Due just before the program starts, since the hook counts --delay from here. Where the hook's
// files are missing, the recording goes on without it.
void offer_python_hook(Environment *environment, Arena *arena, const RecordOptions *options);
