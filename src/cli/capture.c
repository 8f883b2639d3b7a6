#include "cli/capture.h"

#include "base/parse.h"

#include <stdio.h>
#include <string.h>

// --allow also takes `draws`, which is a detail and no capture.
#define ALLOWED_NAMES CAPTURE_KIND_NAMES "|draws"
enum {
    ALLOW_DRAWS = CAPTURE_SHADERS << 1
};

static bool read_kinds(const char *option, const char *names, const char *list, uint32_t *kinds,
                       Error *error) {
    do {
        char word[64];
        size_t length = strcspn(list, ",");
        snprintf(word, sizeof word, "%.*s", (int)length, list);
        list += length;

        int kind;
        if (!choose_for_option(option, word, names, &kind, error)) {
            return suggest(error, "Several go with commas between them: framebuffer,heatmap");
        }
        *kinds |= 1U << kind;
    } while (*list++);
    return true;
}

bool read_capture_kinds(const char *option, const char *list, uint32_t *kinds, Error *error) {
    return read_kinds(option, CAPTURE_KIND_NAMES, list, kinds, error);
}

bool read_scale(const char *text, uint32_t *percent, Error *error) {
    char digits[16];
    size_t length = strlen(text);
    snprintf(digits, sizeof digits, "%.*s", (int)(length - (length && text[length - 1] == '%')),
             text);

    int64_t value;
    if (!parse_count(digits, &value) || value < 1 || value > 100) {
        return fail(error, "--scale takes a whole percentage from 1 to 100, not '%s'.", text);
    }
    *percent = (uint32_t)value;
    return true;
}

static bool read_all_kinds(const Arguments *arguments, bool is_live, RecordOptions *options,
                           Error *error) {
    Capture *capture = &options->capture;
    const char *taken = argument_text(arguments, "capture");
    const char *allowed = argument_text(arguments, "allow");
    if ((taken && !read_capture_kinds("capture", taken, &capture->kinds, error)) ||
        (allowed && !read_kinds("allow", ALLOWED_NAMES, allowed, &capture->on_demand, error))) {
        return false;
    }

    options->draws_on_demand = capture->on_demand & ALLOW_DRAWS;
    capture->on_demand &= ~ALLOW_DRAWS;
    capture->allowed = capture->kinds | capture->on_demand;
    if (is_live && !options->frames.limited) {
        capture->on_demand = capture->allowed;
        capture->kinds = 0;
    }
    return true;
}

bool read_capture_options(const Arguments *arguments, bool is_live, RecordOptions *options,
                          Error *error) {
    Capture *capture = &options->capture;
    Range frames = options->frames;
    const char *scale = argument_text(arguments, "scale");
    int64_t tile_size = 16;
    *capture = (Capture){
        .first_frame = frames.limited ? frames.first : FRAME_AFTER_WARM_UP,
        .last_frame = frames.limited ? frames.last : FRAME_AFTER_WARM_UP,
        .frames_are_chosen = frames.limited,
        .scale_percent = 100,
    };

    if (!read_all_kinds(arguments, is_live, options, error) ||
        (scale && !read_scale(scale, &capture->scale_percent, error)) ||
        !argument_count(arguments, "tile", &tile_size, error)) {
        return false;
    }
    capture->tile_size = (uint32_t)tile_size;
    if (tile_size < 4 || tile_size > 256) {
        return fail(error, "--tile takes a side from 4 to 256 pixels.");
    }

    const char *detail = argument_text(arguments, "detail");
    if (capture->allowed && detail && strcmp(detail, "frames") == 0) {
        error_set_cause(error,
                        "--capture needs to know the passes, which --detail frames leaves out.");
        return suggest(error, "Leave out --detail.");
    }
    if ((capture->allowed & CAPTURE_STATISTICS) && !options->draws_on_demand &&
        !(detail && strcmp(detail, "draws") == 0)) {
        error_set_cause(error, "--capture statistics counts for each draw.");
        return suggest(error, "Add --detail draws.");
    }
    return true;
}
