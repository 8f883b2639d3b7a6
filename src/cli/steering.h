// The orders that `strobo ctl` and the live page give a running recording, from words to replies.
#pragma once

#include "analysis/report.h"
#include "base/arguments.h"
#include "record/control/client.h"

#define ORDER_NAMES "list|snapshot|capture|detail|hud|stop"

// `subject` is the word after the order, or NULL. Also reads --process, --count and --scale.
bool read_request(const char *order, const char *subject, const Arguments *arguments,
                  Request *request, Error *error);

// One row for each context of those recordings, which must outlive the report.
void add_contexts(Report *report, const RunningRecording *recordings, size_t count);
