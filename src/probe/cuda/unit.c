#include "probe/cuda/unit.h"

#include "base/memory.h"
#include "base/range.h"
#include "cupti/loader.h"

static int64_t attribute(int ordinal, DeviceAttribute which) {
    int value = 0;
    return cupti.cuDeviceGetAttribute(&value, which, ordinal) == 0 ? value : 0;
}

// The steps and partitions are those of NVIDIA's occupancy calculator; no attribute gives them.
ComputeUnitRow cuda_unit_of(int ordinal) {
    int64_t major = attribute(ordinal, ATTRIBUTE_MAJOR);
    int64_t wave_size = attribute(ordinal, ATTRIBUTE_WARP_SIZE);
    return (ComputeUnitRow){
        .count = attribute(ordinal, ATTRIBUTE_UNITS),
        .wave_size = wave_size,
        .waves = wave_size ? attribute(ordinal, ATTRIBUTE_UNIT_THREADS) / wave_size : 0,
        .groups = attribute(ordinal, ATTRIBUTE_UNIT_BLOCKS),
        .partitions = major == 6 && attribute(ordinal, ATTRIBUTE_MINOR) == 0 ? 2 : 4,
        .registers = attribute(ordinal, ATTRIBUTE_UNIT_REGISTERS),
        .register_step = 256,
        .shared_bytes = attribute(ordinal, ATTRIBUTE_UNIT_SHARED),
        .shared_step = major < 8 ? 256 : 128,
        .shared_reserved = attribute(ordinal, ATTRIBUTE_SHARED_RESERVED),
    };
}

int64_t cuda_carve_out(const ComputeUnitRow *unit, int percent, int64_t group_bytes) {
    static const int64_t sizes_kib[] = {0, 8, 16, 32, 64, 100, 132, 164, 196};
    enum {
        TURING_MOST = 64 << 10,
        TURING_LEAST = 32 << 10
    };

    int64_t least = larger(unit->shared_bytes * percent / 100, group_bytes + unit->shared_reserved);
    least = unit->shared_bytes == TURING_MOST ? larger(least, TURING_LEAST) : least;
    for (size_t index = 0; index < COUNT_OF(sizes_kib); index++) {
        if (sizes_kib[index] << 10 >= least) {
            return smaller(sizes_kib[index] << 10, unit->shared_bytes);
        }
    }
    return unit->shared_bytes;
}
