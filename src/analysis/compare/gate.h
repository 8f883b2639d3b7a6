// Whether a set of changes should fail a build.
#pragma once

#include "analysis/compare/changes.h"
#include "analysis/compare/compare.h"

// Adds the `gate` record. `limit` is a share, such as 0.05.
Verdict add_gate(Report *report, const Changes *changes, double limit);
