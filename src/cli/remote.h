// The options of `record` that run the program on another machine.
#pragma once

#include "cli/command.h"
#include "record/record.h"

// clang-format off
#define REMOTE_OPTIONS                                                                          \
    {.name = "ssh", .value = "HOST", .help = "run the program there, and bring the trace here"}, \
    {.name = "remote-strobo", .value = "PATH",                                                  \
     .help = "Strobo on that host, if it is not on its PATH"},                                  \
    {.name = "relay", .help = "what --ssh asks of Strobo on that host"}
// clang-format on

bool check_remote_options(const Arguments *arguments, Error *error);

// Has the host of --ssh record, with the invocation's other options. `options` declares them.
RecordResult record_over_ssh(Invocation *invocation, const Option *options,
                             const RecordOptions *chosen);
