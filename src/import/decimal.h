// Decimal numbers read without floating point, which cannot hold a date in nanoseconds.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// The number times 10 to the power `shift`, rounded to the nearest whole. False unless the whole
// text is a number such as -12.5 or 1e3, and the result fits. Safe from any thread.
bool parse_decimal(const char *text, int shift, int64_t *result);
