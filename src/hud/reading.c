#include "hud/reading.h"

#include "base/clock.h"
#include "base/parse.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

Formatted format_frame_rate(double frame_ns) {
    Formatted formatted;
    double rate = SECOND / frame_ns;
    snprintf(formatted.text, sizeof formatted.text, "%.*f", rate < 9.95, rate);
    return isfinite(rate) ? formatted : (Formatted){UNKNOWN_READING};
}

Formatted format_reading(double value, const char *unit) {
    Formatted formatted;
    if (!(fabs(value) < 1e18)) {
        return (Formatted){UNKNOWN_READING};
    }
    if (strcmp(unit, "ns") == 0) {
        return format_duration((int64_t)value);
    }

    if (starts_with(unit, "bytes")) {
        snprintf(formatted.text, sizeof formatted.text, "%.20s%.15s",
                 format_bytes((int64_t)value).text, unit + strlen("bytes"));
    } else {
        int decimals = fabs(value) < 100 && value != floor(value);
        snprintf(formatted.text, sizeof formatted.text, "%.*f%s%.15s", decimals, value,
                 *unit && *unit != '%' ? " " : "", unit);
    }
    return formatted;
}
