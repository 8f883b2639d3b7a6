#include "picture/texels.h"

#include "base/memory.h"
#include "base/parse.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    ALPHA = 3
};

static bool parse_encoding(const char *text, Encoding *encoding) {
    static const struct {
        const char *name;
        Encoding encoding;
    } names[] = {
        {"UNORM", AS_UNORM}, {"SRGB", AS_UNORM},    {"SNORM", AS_SNORM},   {"UINT", AS_UINT},
        {"SINT", AS_SINT},   {"UFLOAT", AS_UFLOAT}, {"SFLOAT", AS_SFLOAT},
    };

    for (size_t index = 0; index < COUNT_OF(names); index++) {
        if (starts_with(text, names[index].name)) {
            *encoding = names[index].encoding;
            return true;
        }
    }
    return false;
}

// A name lists its channels from the lowest address, or for a packed format from the highest bit.
bool texel_format_parse(const char *name, TexelFormat *format) {
    *format = (TexelFormat){0};
    const char *next = name;
    int total = 0;

    while (*next && strchr("RGBADX", *next) && isdigit((unsigned char)next[1])) {
        char letter = *next;
        long bits = strtol(next + 1, (char **)&next, 10);
        if (bits < 1 || bits > 32 || total > 96) {
            return false;
        }

        if (letter != 'X') {
            int channel = letter == 'D' ? 0 : (int)strcspn("RGBA", (char[]){letter, '\0'});
            format->channels[channel].first_bit = total;
            format->channels[channel].bits = (int)bits;
        }
        format->is_depth |= letter == 'D';
        total += (int)bits;
        next += *next == '_';
    }

    for (int channel = 0; strstr(next, "_PACK") && channel <= ALPHA; channel++) {
        format->channels[channel].first_bit =
            total - format->channels[channel].first_bit - format->channels[channel].bits;
    }
    format->size = (size_t)total / 8;
    return total && total % 8 == 0 && parse_encoding(next, &format->encoding);
}

static uint64_t bits_at(const unsigned char *texel, int first, int count) {
    uint64_t word = 0;
    memcpy(&word, texel + first / 8, (size_t)(first % 8 + count + 7) / 8);
    return word >> first % 8 & ((UINT64_C(1) << count) - 1);
}

// Floats of 16 bits and fewer have a 5-bit exponent, those of 32 an 8-bit one.
static double read_float(uint64_t bits, int count, bool is_signed) {
    int exponent_bits = count == 32 ? 8 : 5;
    int fraction_bits = count - exponent_bits - is_signed;
    if (fraction_bits < 1) {
        return NAN;
    }

    int top = (1 << exponent_bits) - 1;
    int exponent = (int)(bits >> fraction_bits) & top;
    double fraction = ldexp((double)(bits & ((UINT64_C(1) << fraction_bits) - 1)), -fraction_bits);
    double size = exponent == top
                      ? (fraction > 0 ? NAN : INFINITY)
                      : ldexp(fraction + (exponent != 0), (exponent ? exponent : 1) - top / 2);
    return is_signed && bits >> (count - 1) ? -size : size;
}

static double decode(Encoding encoding, uint64_t bits, int count) {
    double steps = (double)(UINT64_C(1) << count);
    double as_signed = (double)bits - (bits >> (count - 1) ? steps : 0);

    switch (encoding) {
    case AS_UNORM:
        return (double)bits / (steps - 1);
    case AS_SNORM:
        return fmax(as_signed / (steps / 2 - 1), -1);
    case AS_UINT:
        return (double)bits;
    case AS_SINT:
        return as_signed;
    default:
        return read_float(bits, count, encoding == AS_SFLOAT);
    }
}

void texel_read(const TexelFormat *format, const unsigned char *texel, double values[4]) {
    for (int channel = 0; channel <= ALPHA; channel++) {
        int count = format->channels[channel].bits;
        values[channel] =
            count ? decode(format->encoding,
                           bits_at(texel, format->channels[channel].first_bit, count), count)
                  : channel == ALPHA;
    }
}
