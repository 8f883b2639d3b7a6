// AMD numbers its image formats in runs: one layout of bits, in each of several encodings.
#include "import/rmv/resources.h"

#include <stdio.h>

#define SCALED "UNORM USCALED"
#define INTEGERS "UNORM SNORM USCALED SSCALED UINT SINT"
#define WORDS "UINT SINT FLOAT"
#define COLOURS "UNORM SRGB"

// clang-format off
static const struct {
    const char *layout;
    const char *encodings;
} runs[] = {
    {"X1", SCALED}, {"X4Y4", SCALED}, {"L4A4", "UNORM"}, {"X4Y4Z4W4", SCALED}, {"X5Y6Z5", SCALED},
    {"X5Y5Z5W1", SCALED}, {"X1Y5Z5W5", SCALED},
    {"X8", INTEGERS " SRGB"}, {"A8", "UNORM"}, {"L8", "UNORM"}, {"P8", "UINT"},
    {"X8Y8", INTEGERS " SRGB"}, {"L8A8", "UNORM"}, {"X8Y8Z8W8", INTEGERS " SRGB"},
    {"U8V8_SNORM_L8W8", "UNORM"}, {"X10Y11Z11", "FLOAT"}, {"X11Y11Z10", "FLOAT"},
    {"X10Y10Z10W2", INTEGERS}, {"X10Y10Z10W2BIAS", "UNORM"}, {"U10V10W10_SNORM_A2", "UNORM"},
    {"X16", INTEGERS " FLOAT"}, {"L16", "UNORM"}, {"X16Y16", INTEGERS " FLOAT"},
    {"X16Y16Z16W16", INTEGERS " FLOAT"},
    {"X32", WORDS}, {"X32Y32", WORDS}, {"X32Y32Z32", WORDS}, {"X32Y32Z32W32", WORDS},
    {"D16_UNORM_S8", "UINT"}, {"D32_UNORM_S8", "UINT"}, {"X9Y9Z9E5", "FLOAT"},
    {"BC1", COLOURS}, {"BC2", COLOURS}, {"BC3", COLOURS}, {"BC4", COLOURS}, {"BC5", COLOURS},
    {"BC6", COLOURS}, {"BC7", COLOURS},
};
// clang-format on

const char *image_format_name(char buffer[static 32], unsigned format) {
    unsigned number = 1;
    for (size_t run = 0; run < COUNT_OF(runs); run++) {
        for (const char *encoding = runs[run].encodings; *encoding; number++) {
            int length = (int)strcspn(encoding, " ");
            if (number == format) {
                snprintf(buffer, 32, "%s_%.*s", runs[run].layout, length, encoding);
                return buffer;
            }
            encoding += length + (encoding[length] == ' ');
        }
    }
    snprintf(buffer, 32, "%u", format);
    return buffer;
}
