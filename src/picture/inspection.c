#include "picture/inspection.h"

#include "picture/heat.h"

#include <math.h>

// Near enough to sRGB's curve for a change of exposure.
#define GAMMA 2.2

static size_t area_of(const Pixels *pixels) {
    return (size_t)pixels->width * pixels->height;
}

// Float colour is taken from the texels, which still hold what is brighter than white.
static void expose(Model *model, const ImageRow *image, Pixels *pixels, int stops) {
    Texels texels;
    Error unused;
    bool is_linear = texels_load(model, image, &texels, &unused) && !texels.format.is_depth &&
                     texels.format.encoding >= AS_UFLOAT;
    double gain = 255 * exp2(stops / GAMMA);

    for (size_t index = 0; index < area_of(pixels); index++) {
        unsigned char *pixel = pixels->rgba + index * 4;
        double light[4] = {0};
        if (is_linear) {
            texel_read(&texels.format, texels.bytes.items + index * texels.format.size, light);
        }
        for (int channel = 0; channel < 3; channel++) {
            double shade = is_linear ? pow(light[channel], 1 / GAMMA) : pixel[channel] / 255.0;
            pixel[channel] = (unsigned char)fmin(fmax(shade * gain + 0.5, 0), 255);
        }
    }
    array_free(&texels.bytes);
}

static void keep_channels(Pixels *pixels, Channels channels) {
    for (size_t index = 0; index < area_of(pixels); index++) {
        unsigned char *pixel = pixels->rgba + index * 4;
        if (channels >= CHANNELS_RED) {
            memset(pixel, pixel[channels - CHANNELS_RED], 3);
        }
        pixel[3] = 255;
    }
}

// Keeps every `step`th pixel, in place.
static void shrink(Pixels *pixels, size_t step) {
    Pixels whole = *pixels;
    pixels->width = (uint32_t)((whole.width - 1) / step + 1);
    pixels->height = (uint32_t)((whole.height - 1) / step + 1);

    for (size_t y = 0; y < pixels->height; y++) {
        for (size_t x = 0; x < pixels->width; x++) {
            memmove(pixels->rgba + (y * pixels->width + x) * 4,
                    whole.rgba + (y * whole.width + x) * step * 4, 4);
        }
    }
}

bool pixels_with_look(Model *model, const ImageRow *image, Look look, Pixels *pixels,
                      Error *error) {
    if (!pixels_of_image(model, image, pixels, error)) {
        return false;
    }

    if (look.overdraw && image->tile_size > 0) {
        paint_overdraw(model, image, pixels);
    }
    if (look.stops) {
        expose(model, image, pixels, look.stops);
    }
    if (look.longest_side) {
        shrink(pixels, (size_t)((larger(image->width, image->height) - 1) / look.longest_side + 1));
    }
    if (look.channels != CHANNELS_ALL) {
        keep_channels(pixels, look.channels);
    }
    return true;
}

// Text, since a texel may hold what JSON has no number for.
static Cell channel_cell(Report *report, const TexelFormat *format, const double *values,
                         int channel) {
    bool is_integer = format->encoding == AS_UINT || format->encoding == AS_SINT;
    return text_cell(
        format->channels[channel].bits
            ? arena_format(&report->arena, is_integer ? "%.0f" : "%.6g", values[channel])
            : NULL);
}

bool add_texel(Report *report, Model *model, const ImageRow *image, int64_t x, int64_t y,
               Error *error) {
    static const Column columns[] = {
        {"depth", "Depth", UNIT_TEXT}, {"red", "Red", UNIT_TEXT},     {"green", "Green", UNIT_TEXT},
        {"blue", "Blue", UNIT_TEXT},   {"alpha", "Alpha", UNIT_TEXT}, {0},
    };
    if (x < 0 || x >= image->width || y < 0 || y >= image->height) {
        return fail(error, "that place is outside the image");
    }

    Texels texels;
    bool loaded = texels_load(model, image, &texels, error);
    if (loaded) {
        const TexelFormat *format = &texels.format;
        double values[4];
        texel_read(format, texels.bytes.items + (y * image->width + x) * format->size, values);

        Cell first = channel_cell(report, format, values, 0);
        Table *table = report_add_table(
            report, &(Table){.key = "texel", .columns = columns, .shape = SHAPE_FACTS});
        table_add(table, format->is_depth ? first : text_cell(NULL),
                  format->is_depth ? text_cell(NULL) : first,
                  channel_cell(report, format, values, 1), channel_cell(report, format, values, 2),
                  channel_cell(report, format, values, 3));
    }
    array_free(&texels.bytes);
    return loaded;
}
