// The flight recorder's shaders and pixels. A probe sends each only once, so shaders stay for good,
// and pixels for as long as there is room. Zero is empty.
#pragma once

#include "base/array.h"
#include "base/map.h"

typedef struct {
    uint64_t hash;
    void *bytes;
    size_t size;
    uint64_t last_shown; // which image was the last to show it; 0 if it is not pixels
} KeptBlob;

typedef struct {
    Array(KeptBlob) all;
    Map places; // in `all`, plus one, by hash
    uint64_t image_count;
    size_t pixel_bytes;
} KeptBlobs;

void blobs_add(KeptBlobs *blobs, uint64_t hash, const void *bytes, size_t size);

// Says that an image shows the blob, and makes room by forgetting those shown longest ago.
void blobs_note_image(KeptBlobs *blobs, uint64_t hash);

// NULL if there is none.
KeptBlob *blobs_find(const KeptBlobs *blobs, uint64_t hash);

void blobs_free(KeptBlobs *blobs);
