// Reads the texels of uncompressed colour and depth formats. Safe from any thread.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    AS_UNORM,
    AS_SNORM,
    AS_UINT,
    AS_SINT,
    AS_UFLOAT,
    AS_SFLOAT
} Encoding;

typedef struct {
    size_t size; // of a texel, in bytes
    Encoding encoding;
    bool is_depth; // which is read as red
    struct {
        int first_bit;
        int bits; // 0 if the format lacks the channel
    } channels[4];
} TexelFormat;

// From a name as Vulkan spells it, such as B8G8R8A8_SRGB or A2B10G10R10_UNORM_PACK32. An sRGB
// format reads as it is stored, still encoded.
bool texel_format_parse(const char *name, TexelFormat *format);

// Red, green, blue and alpha. What the format lacks is 0, but alpha is 1.
void texel_read(const TexelFormat *format, const unsigned char *texel, double values[4]);
