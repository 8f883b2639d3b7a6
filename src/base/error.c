#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void error_set_cause(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->cause, sizeof error->cause, format, arguments);
    va_end(arguments);
    error->cure[0] = '\0';
}

void error_set_cure(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->cure, sizeof error->cure, format, arguments);
    va_end(arguments);
}
