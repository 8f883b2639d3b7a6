// Quantities as people read them. Safe from any thread.
#pragma once

#include <stdint.h>

// Returned by value, so that `format_bytes(size).text` can be an argument.
typedef struct {
    char text[40];
} Formatted;

Formatted format_duration(int64_t duration_ns); // "16.7 ms"
Formatted format_bytes(int64_t bytes);          // "64.0 KiB"
Formatted format_count(int64_t count);          // "12,345"
Formatted format_share(double share);           // "12.5%" for 0.125

// "" for one, "s" for any other count.
static inline const char *plural(int64_t count) {
    return count == 1 ? "" : "s";
}
