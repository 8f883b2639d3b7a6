#include "picture/picture.h"

#include "base/range.h"
#include "picture/heat.h"

#include <math.h>
#include <spng.h>

enum {
    LARGEST_SIDE = 32768,
    LARGEST_AREA = 1 << 28
};

static bool check_size(const ImageRow *image, Error *error) {
    return (image->width > 0 && image->width <= LARGEST_SIDE && image->height > 0 &&
            image->height <= LARGEST_SIDE && image->width * image->height <= LARGEST_AREA) ||
           fail(error, "its size makes no sense");
}

bool texels_load(Model *model, const ImageRow *image, Texels *texels, Error *error) {
    const char *format = model_text(model, image->format);
    *texels = (Texels){0};
    if (image->reason) {
        return fail(error, "%s", model_text(model, image->reason));
    }
    if (!format || !texel_format_parse(format, &texels->format)) {
        return fail(error, "Strobo cannot show the format %s", format ? format : "that it has");
    }

    return check_size(image, error) &&
           ((trace_read_blob(model_trace(model), image->pixels, &texels->bytes) &&
             texels->bytes.count == (size_t)(image->width * image->height) * texels->format.size) ||
            fail(error, "its pixels are missing from the trace"));
}

static unsigned char to_byte(double value) {
    return (unsigned char)(value > 0 ? fmin(value, 1) * 255 + 0.5 : 0);
}

static double encode_srgb(double linear) {
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

static void paint_colour(const Texels *texels, Pixels *pixels) {
    const TexelFormat *format = &texels->format;
    bool is_float = format->encoding >= AS_UFLOAT;
    bool is_integer = format->encoding == AS_UINT || format->encoding == AS_SINT;

    for (size_t index = 0; index < (size_t)pixels->width * pixels->height; index++) {
        double values[4];
        texel_read(format, texels->bytes.items + index * format->size, values);
        for (int channel = 0; channel < 4; channel++) {
            double value = is_integer && format->channels[channel].bits ? values[channel] / 255
                                                                        : values[channel];
            pixels->rgba[index * 4 + channel] =
                to_byte(is_float && channel < 3 ? encode_srgb(value) : value);
        }
    }
}

static double depth_at(const Texels *texels, size_t index) {
    double values[4];
    texel_read(&texels->format, texels->bytes.items + index * texels->format.size, values);
    return values[0];
}

static void paint_depth(const Texels *texels, Pixels *pixels) {
    size_t count = (size_t)pixels->width * pixels->height;
    double least = INFINITY;
    double most = -INFINITY;
    for (size_t index = 0; index < count; index++) {
        least = fmin(least, depth_at(texels, index));
        most = fmax(most, depth_at(texels, index));
    }

    for (size_t index = 0; index < count; index++) {
        double depth = depth_at(texels, index);
        memset(pixels->rgba + index * 4,
               to_byte(most > least ? (depth - least) / (most - least) : depth), 3);
        pixels->rgba[index * 4 + 3] = 255;
    }
}

bool pixels_of_image(Model *model, const ImageRow *image, Pixels *pixels, Error *error) {
    Texels texels = {0};
    bool is_heatmap = image->tile_size > 0;
    bool loaded = is_heatmap ? check_size(image, error) : texels_load(model, image, &texels, error);

    *pixels = (Pixels){.width = (uint32_t)image->width, .height = (uint32_t)image->height};
    pixels->rgba = loaded ? allocate((size_t)pixels->width * pixels->height, 4) : NULL;
    if (loaded && is_heatmap) {
        paint_ticks(model, image, pixels);
    } else if (loaded) {
        (texels.format.is_depth ? paint_depth : paint_colour)(&texels, pixels);
    }

    array_free(&texels.bytes);
    return loaded;
}

bool write_png(FILE *output, const Pixels *pixels) {
    struct spng_ihdr header = {
        .width = pixels->width,
        .height = pixels->height,
        .bit_depth = 8,
        .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA,
    };
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    size_t size = (size_t)pixels->width * pixels->height * 4;

    bool written =
        encoder && spng_set_png_file(encoder, output) == 0 &&
        spng_set_ihdr(encoder, &header) == 0 &&
        spng_set_option(encoder, SPNG_IMG_COMPRESSION_LEVEL, 3) == 0 &&
        spng_encode_image(encoder, pixels->rgba, size, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE) == 0;
    spng_ctx_free(encoder);
    return written;
}
