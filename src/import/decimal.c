#include "import/decimal.h"

#include <stdlib.h>

enum {
    MAX_EXPONENT = 400
};

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static const char *skip_digits(const char *text) {
    while (is_digit(*text)) {
        text++;
    }
    return text;
}

// Reads all that follows the digits.
static bool read_exponent(const char *text, long *exponent) {
    if (*text != 'e' && *text != 'E') {
        return !*text;
    }

    char *end;
    *exponent = strtol(text + 1, &end, 10);
    return end > text + 1 && !*end && *exponent >= -MAX_EXPONENT && *exponent <= MAX_EXPONENT;
}

bool parse_decimal(const char *text, int shift, int64_t *result) {
    const char *digit = text + (*text == '-' || *text == '+');
    const char *point = skip_digits(digit);
    const char *end = *point == '.' ? skip_digits(point + 1) : point;
    long exponent = 0;
    if ((point == digit && end <= point + 1) || !read_exponent(end, &exponent)) {
        return false;
    }

    // The digit after the last whole one only rounds.
    int64_t value = 0;
    for (long left = (point - digit) + exponent + shift; left >= 0; left--) {
        digit += digit == point;
        int next = digit < end ? *digit++ - '0' : 0;
        if (left && __builtin_mul_overflow(value, 10, &value)) {
            return false;
        }
        if (__builtin_add_overflow(value, left ? next : next >= 5, &value)) {
            return false;
        }
    }
    *result = *text == '-' ? -value : value;
    return true;
}
