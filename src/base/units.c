#include "base/units.h"

#include <inttypes.h>
#include <stdio.h>

static double magnitude(double value) {
    return value < 0 ? -value : value;
}

// Three significant digits in the largest unit that fits. `units` ends with NULL.
static Formatted format_scaled(int64_t value, double step, const char *const *units) {
    double scaled = (double)value;
    const char *const *unit = units;
    for (; unit[1] && magnitude(scaled) >= step - 0.5; unit++) {
        scaled /= step;
    }

    Formatted formatted;
    int decimals = unit == units ? 0 : (magnitude(scaled) < 99.95) + (magnitude(scaled) < 9.995);
    snprintf(formatted.text, sizeof formatted.text, "%.*f %s", decimals, scaled, *unit);
    return formatted;
}

Formatted format_duration(int64_t duration_ns) {
    static const char *const units[] = {"ns", "µs", "ms", "s", NULL};
    return format_scaled(duration_ns, 1000, units);
}

Formatted format_bytes(int64_t bytes) {
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB", NULL};
    return format_scaled(bytes, 1024, units);
}

Formatted format_count(int64_t count) {
    char digits[24];
    size_t length = (size_t)snprintf(digits, sizeof digits, "%" PRId64, count);

    Formatted formatted = {0};
    char *end = formatted.text;
    for (size_t index = 0; index < length; index++) {
        *end++ = digits[index];
        size_t left = length - index - 1;
        if (left && left % 3 == 0 && digits[index] != '-') {
            *end++ = ',';
        }
    }
    return formatted;
}

Formatted format_share(double share) {
    Formatted formatted;
    snprintf(formatted.text, sizeof formatted.text, "%.1f%%", share * 100);
    return formatted;
}
