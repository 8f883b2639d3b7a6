// A user's SQL, within limits that keep the server answering.
#pragma once

#include "analysis/report.h"
#include "model/model.h"

// Adds the `rows` table. It stops at 10,000 rows or 64 MiB with a note, and fails after 5 seconds.
bool add_query_result(Report *report, Model *model, const char *sql, Error *error);
