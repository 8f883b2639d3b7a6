#include "record/flight/blobs.h"

enum {
    MOST_PIXEL_BYTES = 256 << 20
};

KeptBlob *blobs_find(const KeptBlobs *blobs, uint64_t hash) {
    uint64_t place = hash ? map_get(&blobs->places, hash) : 0;
    return place ? &blobs->all.items[place - 1] : NULL;
}

void blobs_add(KeptBlobs *blobs, uint64_t hash, const void *bytes, size_t size) {
    if (hash && !map_get(&blobs->places, hash)) {
        void *copy = memcpy(allocate(size, 1), bytes, size);
        array_add(&blobs->all, (KeptBlob){.hash = hash, .bytes = copy, .size = size});
        map_put(&blobs->places, hash, blobs->all.count);
    }
}

static void forget(KeptBlobs *blobs, KeptBlob *blob) {
    KeptBlob forgotten = *blob;
    *blob = blobs->all.items[--blobs->all.count];
    map_put(&blobs->places, blob->hash, (uint64_t)(blob - blobs->all.items) + 1);
    map_remove(&blobs->places, forgotten.hash);

    blobs->pixel_bytes -= forgotten.size;
    free(forgotten.bytes);
}

void blobs_note_image(KeptBlobs *blobs, uint64_t hash) {
    KeptBlob *shown = blobs_find(blobs, hash);
    if (!shown) {
        return;
    }
    blobs->pixel_bytes += shown->last_shown ? 0 : shown->size;
    shown->last_shown = ++blobs->image_count;

    while (blobs->pixel_bytes > MOST_PIXEL_BYTES) {
        KeptBlob *oldest = NULL;
        array_each (blob, &blobs->all) {
            if (blob->last_shown && (!oldest || blob->last_shown < oldest->last_shown)) {
                oldest = blob;
            }
        }
        if (!oldest) {
            return;
        }
        forget(blobs, oldest);
    }
}

void blobs_free(KeptBlobs *blobs) {
    array_each (blob, &blobs->all) {
        free(blob->bytes);
    }
    array_free(&blobs->all);
    map_free(&blobs->places);
}
