// The names of GL's constants, and the sizes of pixels. Safe from any thread.
#pragma once

#include "probe/gl/api.h"
#include "wire/schema.h"

typedef struct {
    GLenum value;
    uint8_t channels; // of a format that leaves its size to a pixel type; 1 for an unpacked type
    uint8_t bits;     // of a block
    uint8_t block_width;
    uint8_t block_height;
    char name[48];
} Enumerant;

// Generated. Each ends with an empty name.
extern const Enumerant pixel_formats[], pixel_types[];
extern const Enumerant primitive_modes[], barrier_bits[], state_values[], attribute_types[];

// The constant's name without GL_. Empty if the table lacks it.
const char *enumerant_name(const Enumerant *table, GLenum value);

// The same, or else its number.
Text enumerant_text(const Enumerant *table, GLenum value);

bool is_signed_normalized(GLenum format);

typedef struct {
    int64_t width;
    int64_t height;
    int64_t depth;
} Extent;

// 0 if a side is negative or the product absurd.
int64_t volume_of(Extent extent);

// The bytes of pixels in the program's memory, rows unpadded. 0 if unknown.
int64_t transfer_size(GLenum format, GLenum type, Extent extent);

// An estimate of the bytes that a driver stores. `type` matters for an unsized format only.
int64_t stored_size(GLenum format, GLenum type, Extent extent);
