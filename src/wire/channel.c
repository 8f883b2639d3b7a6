#include "wire/channel.h"

#include <sys/mman.h>

// The usual part is populated now, or the ring's first lap would fault on the program's hot paths.
Channel *channel_map(int descriptor, size_t mapping_size) {
    size_t usual_size = CHANNEL_RING_OFFSET + CHANNEL_USUAL_ROOM;
    void *whole = mmap(NULL, mapping_size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    if (whole == MAP_FAILED) {
        return NULL;
    }

    if (mmap(whole, usual_size < mapping_size ? usual_size : mapping_size, PROT_READ | PROT_WRITE,
             MAP_SHARED | MAP_FIXED | MAP_POPULATE, descriptor, 0) == MAP_FAILED) {
        munmap(whole, mapping_size);
        return NULL;
    }
    return whole;
}
