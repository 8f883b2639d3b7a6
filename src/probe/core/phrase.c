#include "probe/core/phrase.h"

#include "base/hash.h"
#include "base/range.h"
#include "probe/core/intern.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

static size_t room_in(const Phrase *phrase) {
    return sizeof phrase->text - phrase->length;
}

static void count_printed(Phrase *phrase, int length) {
    phrase->length += (size_t)smaller(larger(length, 0), (int64_t)room_in(phrase) - 1);
}

void phrase_add(Phrase *phrase, const char *separator, const char *format, ...) {
    while (phrase->length && *separator && room_in(phrase) > 1) {
        phrase->text[phrase->length++] = *separator++;
    }

    va_list arguments;
    va_start(arguments, format);
    count_printed(phrase,
                  vsnprintf(phrase->text + phrase->length, room_in(phrase), format, arguments));
    va_end(arguments);
}

Text intern_phrase(const Phrase *phrase) {
    return intern_text_sized(phrase->text, phrase->length);
}

Text intern_pass_name(int64_t width, int64_t height, int colours, bool has_depth) {
    int64_t shape[] = {width, height, colours, has_depth};
    uint64_t hash = hash_add(EVENT_PASS, shape, sizeof shape);
    if (is_interned(hash)) {
        return (Text)hash;
    }

    Phrase name = {0};
    phrase_add(&name, "", width ? "%" PRId64 "x%" PRId64 : "framebuffer", width, height);
    if (colours) {
        phrase_add(&name, " ", colours == 1 ? "colour" : "%d colour", colours);
    }
    if (has_depth) {
        phrase_add(&name, colours ? " + " : " ", "depth");
    }
    intern_text_as(hash, name.text);
    return (Text)hash;
}
