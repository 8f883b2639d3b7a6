#include "probe/core/code.h"

#include "base/hash.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"

uint64_t intern_code(const void *code, size_t size) {
    const Control *control = stream_control();
    uint64_t hash = hash_bytes(code, size);
    if (control->deepest_detail == DETAIL_DRAWS || (control->capture.allowed & CAPTURE_SHADERS)) {
        intern_blob(hash, code, size);
    }
    return hash;
}
