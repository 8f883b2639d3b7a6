#include "probe/gl/format.h"

#include "probe/core/intern.h"

#include <string.h>

enum {
    USUAL_TEXEL_BITS = 32
};

static const Enumerant *find_enumerant(const Enumerant *table, GLenum value) {
    while (*table->name && table->value != value) {
        table++;
    }
    return table;
}

const char *enumerant_name(const Enumerant *table, GLenum value) {
    return find_enumerant(table, value)->name;
}

Text enumerant_text(const Enumerant *table, GLenum value) {
    const char *name = enumerant_name(table, value);
    return *name ? intern_text(name) : intern_format("0x%04x", value);
}

bool is_signed_normalized(GLenum format) {
    return strstr(enumerant_name(pixel_formats, format), "SNORM");
}

int64_t volume_of(Extent extent) {
    double volume = (double)extent.width * (double)extent.height * (double)extent.depth;
    bool sane = extent.width > 0 && extent.height > 0 && extent.depth > 0 && volume < 0x1p48;
    return sane ? extent.width * extent.height * extent.depth : 0;
}

static int pixel_bits(const Enumerant *format, GLenum type) {
    const Enumerant *layout = find_enumerant(pixel_types, type);
    return layout->channels ? format->channels * layout->bits : layout->bits;
}

int64_t transfer_size(GLenum format, GLenum type, Extent extent) {
    return volume_of(extent) * pixel_bits(find_enumerant(pixel_formats, format), type) / 8;
}

// GPUs pad a texel to a power of two, as RGB8 to four bytes.
int64_t stored_size(GLenum format, GLenum type, Extent extent) {
    const Enumerant *layout = find_enumerant(pixel_formats, format);
    int bits = layout->bits ? layout->bits : pixel_bits(layout, type ? type : GL_UNSIGNED_BYTE);
    int64_t block_bytes = 1;
    while (block_bytes * 8 < (bits ? bits : USUAL_TEXEL_BITS)) {
        block_bytes *= 2;
    }

    if (layout->block_width > 1) {
        extent.width = (extent.width + layout->block_width - 1) / layout->block_width;
        extent.height = (extent.height + layout->block_height - 1) / layout->block_height;
    }
    return volume_of(extent) * block_bytes;
}
