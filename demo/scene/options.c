#include "scene/options.h"

#include "base/parse.h"

#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SHORTEST_SIDE = 16,
    LONGEST_SIDE = 4096,
    GREATEST_FACTOR = 100
};

static const DemoOptions defaults = {
    .frames = 120,
    .size = {640, 360},
    .effort = {.sky = 10, .lighting = 4, .bloom = 10},
    .hitch = -1,
};

static const struct option known[] = {
    {"frames", required_argument, NULL, 'f'}, {"size", required_argument, NULL, 's'},
    {"save", required_argument, NULL, 'p'},   {"slow", required_argument, NULL, 'w'},
    {"leak", no_argument, NULL, 'l'},         {"hitch", required_argument, NULL, 't'},
    {"help", no_argument, NULL, 'h'},         {0},
};

void options_print_help(void) {
    printf("strobo-demo: render a Vulkan scene with known costs, without a window\n\n"
           "Usage: strobo-demo [OPTION...]\n\n"
           "Options:\n"
           "  --frames COUNT        how many frames to render; %d by default\n"
           "  --size WIDTHxHEIGHT   in pixels; %ux%u by default\n"
           "  --save FILE           write the last frame as a PNG image\n"
           "  --slow PASS=FACTOR    multiply the turns of a pass's shader loop, to the nearest\n"
           "                        turn: sky has %d, lighting %d and bloom %d\n"
           "  --leak                leak a buffer of %d KiB in every frame\n"
           "  --hitch FRAME         stall the CPU for %d ms in that frame, counting from 0\n\n"
           "Example:\n"
           "  strobo record -o run.strobo -- strobo-demo --slow sky=2 --hitch 60\n"
           "  strobo report run.strobo\n",
           (int)defaults.frames, defaults.size.width, defaults.size.height, defaults.effort.sky,
           defaults.effort.lighting, defaults.effort.bloom, LEAK_KIB, HITCH_MILLISECONDS);
}

// Reads a side that ends at `end`, and moves `text` past both.
static bool parse_side(const char **text, char end, uint32_t *side) {
    char *rest;
    long pixels = strtol(*text, &rest, 10);
    *side = (uint32_t)pixels;
    *text = rest + 1;
    return *rest == end && pixels >= SHORTEST_SIDE && pixels <= LONGEST_SIDE;
}

static bool parse_size(const char *text, VkExtent2D *size) {
    return parse_side(&text, 'x', &size->width) && parse_side(&text, '\0', &size->height);
}

static bool parse_slowdown(const char *text, Effort *effort) {
    int32_t *turns = starts_with(text, "sky=")        ? &effort->sky
                     : starts_with(text, "lighting=") ? &effort->lighting
                     : starts_with(text, "bloom=")    ? &effort->bloom
                                                      : NULL;
    if (!turns) {
        return false;
    }

    char *rest;
    double factor = strtod(strchr(text, '=') + 1, &rest);
    bool is_valid = !*rest && factor >= 1 && factor <= GREATEST_FACTOR;
    if (is_valid) {
        *turns = (int32_t)lround(fmin(*turns * factor, INT16_MAX));
    }
    return is_valid;
}

static bool take_option(int letter, const char *word, DemoOptions *options, Error *error) {
    switch (letter) {
    case 'f':
        return (parse_count(optarg, &options->frames) && options->frames > 0) ||
               fail(error, "--frames takes a count from 1 up, not '%s'.", optarg);
    case 's':
        return parse_size(optarg, &options->size) ||
               fail(error, "--size takes WIDTHxHEIGHT, each from %d to %d, not '%s'.",
                    SHORTEST_SIDE, LONGEST_SIDE, optarg);
    case 'w':
        return parse_slowdown(optarg, &options->effort) ||
               fail(error, "--slow takes sky, lighting or bloom, '=' and 1 to %d, not '%s'.",
                    GREATEST_FACTOR, optarg);
    case 't':
        return parse_count(optarg, &options->hitch) ||
               fail(error, "--hitch takes a frame's number, not '%s'.", optarg);
    case 'p':
        options->picture = optarg;
        return true;
    case 'l':
        options->leaks = true;
        return true;
    case 'h':
        options->help = true;
        return true;
    case ':':
        return fail(error, "%s needs a value.", word);
    default:
        return fail(error, "'%s' is not an option.", word);
    }
}

bool options_parse(int count, char **words, DemoOptions *options, Error *error) {
    *options = defaults;
    while (optind < count) {
        const char *word = words[optind];
        if (!take_option(getopt_long(count, words, "+:h", known, NULL), word, options, error)) {
            return false;
        }
    }
    return options->hitch < options->frames ||
           fail(error, "--hitch names a frame after the last one.");
}
