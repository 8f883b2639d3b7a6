// The options of `record` for the Python start-up hook.
#pragma once

#include "base/arguments.h"
#include "record/record.h"

#define OPERATOR_CHOICES "none|some|all"

// clang-format off
#define PYTHON_OPTIONS                                                                   \
    {.name = "operators", .value = OPERATOR_CHOICES,                                     \
     .help = "in which steps PyTorch's operators label its kernels; some by default"},   \
    {.name = "no-python-hook", .help = "leave Python's start-up, and so PyTorch, alone"}
// clang-format on

bool read_python_options(const Arguments *arguments, RecordOptions *chosen, Error *error);
