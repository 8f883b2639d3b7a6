// Reports as the page reads them. Unlike `--format json`, this says how to show each table:
//
//     {"tables": [{"key", "title", "shape", "omitted", "columns": [{"key", "title", "unit"}],
//                  "rows": [[cell, ...]]}], "notes": [text]}
#pragma once

#include "analysis/report.h"
#include "base/error.h"

#include <stdio.h>

void write_report(FILE *output, const Report *report);

// {"cause", "cure"}
void write_error(FILE *output, const Error *error);
