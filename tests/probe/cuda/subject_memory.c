#include "probe/cuda/mock.h"

static uint64_t allocate_at(const char *function, uint64_t address, size_t size) {
    mock_call(function, &(AllocateParameters){&address, size}, 0);
    return address;
}

static void free_at(const char *function, uint64_t address) {
    mock_call(function, &(FreeParameters){address}, 0);
}

// Two pieces end to end, whose handles are released at once. One is unmapped with the other; a
// third stays mapped.
static void map_by_hand(void) {
    PhysicalProperties properties = {.location = LOCATION_DEVICE};
    for (uint64_t handle = 1; handle <= 3; handle++) {
        size_t size = handle == 3 ? 0x3000 : 0x2000;
        mock_call("cuMemCreate", &(CreateParameters){&handle, size, &properties}, 0);
        mock_call("cuMemMap", &(MapParameters){0xA0000 + handle * 0x2000, size, 0, handle}, 0);
        free_at("cuMemRelease", handle);
    }
    mock_call("cuMemUnmap", &(UnmapParameters){0xA2000, 0x4000}, 0);
}

static void take_from_pool(void) {
    free_at("cuMemFreeAsync", allocate_at("cuMemAllocAsync", 0x4000, 400));
    MemoryRecord record = {
        .kind = ACTIVITY_MEMORY,
        .time = mock_time(),
        .place = {.context = MOCK_CONTEXT},
        .pool_type = POOL_LOCAL,
        .pool_address = 0x4000,
        .pool_size = 32 << 20,
    };
    mock_report(&record, sizeof record);
}

static void make_arrays(void) {
    uint64_t handle = 0x6000;
    FlatShape floats = {.width = 16, .height = 8, .format = 0x20, .channels = 4};
    mock_call("cuArrayCreate_v2", &(ArrayParameters){&handle, &floats, 0}, 0);
    free_at("cuArrayDestroy", handle);

    ArrayShape bytes = {.width = 4, .height = 4, .format = 0x01, .channels = 1};
    mock_call("cuMipmappedArrayCreate", &(ArrayParameters){&handle, &bytes, 3}, 0);
}

void allocate_every_way(void) {
    free_at("cuMemFree_v2", allocate_at("cuMemAlloc_v2", 0x1000, 100));
    free_at("cuMemFree_v2", allocate_at("cuMemAllocManaged", 0x1000, 200));
    free_at("cuMemFreeHost", allocate_at("cuMemHostAlloc", 0x3000, 300));
    take_from_pool();

    uint64_t address = 0x5000;
    size_t pitch = 512;
    mock_call("cuMemAllocPitch_v2", &(PitchParameters){&address, &pitch, 500, 2}, 0);
    mock_call("cuMemAlloc_v2", &(AllocateParameters){&address, 1 << 30}, RESULT_OUT_OF_MEMORY);
    free_at("cuMemFree_v2", 0);

    make_arrays();
    map_by_hand();
}

void leak_one_buffer(void) {
    for (uint64_t round = 0; round < 20; round++) {
        uint64_t address = allocate_at("cuMemAlloc_v2", round < 10 ? 0x1000 : 0x2000, 4096 + round);
        if (round != 9) {
            free_at("cuMemFree_v2", address);
        }
    }
    mock_destroy_context();
}
