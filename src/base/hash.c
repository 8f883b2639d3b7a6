#include "base/hash.h"

// Compiled in, because the probe links libc alone. The analyser sees only the declarations, since
// it would report on the library's own code.
#ifndef __clang_analyzer__
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

uint64_t hash_add(uint64_t hash, const void *bytes, size_t size) {
    uint64_t sum = XXH3_64bits_withSeed(bytes, size, hash);
    return sum ? sum : 1;
}

uint64_t hash_bytes(const void *bytes, size_t size) {
    return hash_add(0, bytes, size);
}

uint64_t hash_add_number(uint64_t hash, uint64_t number) {
    return hash_add(hash, &number, sizeof number);
}
