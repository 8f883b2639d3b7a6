// Values as users type them. Each function is false unless the whole text is one such value.
#pragma once

#include "base/range.h"

// A whole number from 0 up.
bool parse_count(const char *text, int64_t *count);

// `A-B` or a single `A`, with A no greater than B.
bool parse_range(const char *text, Range *range);

// A number with a unit of ns, us, ms, s, m or h, such as `2.5s`.
bool parse_duration(const char *text, int64_t *duration_ns);

// One of `choices`, a list such as "text|json|csv". The result is its place there.
bool parse_choice(const char *text, const char *choices, int *choice);

bool starts_with(const char *text, const char *prefix);

// What follows the last slash; NULL for NULL.
const char *last_part_of_path(const char *path);
