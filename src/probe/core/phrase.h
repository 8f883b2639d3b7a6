// A text that is put together piece by piece. Zero is empty. A plain value: its owner guards it.
#pragma once

#include "wire/schema.h"

// What does not fit is left out.
typedef struct {
    size_t length;
    char text[2048];
} Phrase;

// The separator comes first, unless the phrase is still empty.
__attribute__((format(printf, 3, 4))) void phrase_add(Phrase *phrase, const char *separator,
                                                      const char *format, ...);

// 0 if it is empty.
Text intern_phrase(const Phrase *phrase);

// Names a pass by its targets, as in "1280x720 2 colour + depth". A width of 0 is unknown.
Text intern_pass_name(int64_t width, int64_t height, int colours, bool has_depth);
