// CUDA arrays as images. Their layout is the driver's secret, so their sizes are estimates.
#include "base/memory.h"
#include "base/range.h"
#include "probe/cuda/hooks.h"
#include "probe/cuda/memory.h"

// By CUarray_format. The packed, planar and compressed formats count as one byte a channel.
static size_t channel_size(uint32_t format) {
    static const uint8_t sizes[] = {
        [0x02] = 2, [0x03] = 4, [0x09] = 2, [0x0a] = 4, [0x10] = 2, [0x20] = 4,
    };
    return format < COUNT_OF(sizes) && sizes[format] ? sizes[format] : 1;
}

static size_t at_level(size_t extent, uint32_t level) {
    return (size_t)larger((int64_t)(extent >> level), 1);
}

static size_t size_of(const ArrayShape *shape, uint32_t levels) {
    if (shape->flags & (ARRAY_SPARSE | ARRAY_MAPPED_LATER)) {
        return 0;
    }

    bool has_layers = shape->flags & (ARRAY_LAYERED | ARRAY_CUBE);
    size_t texels = 0;
    for (uint32_t level = 0; level < smaller(levels, 32); level++) {
        texels += at_level(shape->width, level) * at_level(shape->height, level) *
                  at_level(shape->depth, has_layers ? 0 : level);
    }
    return texels * shape->channels * channel_size(shape->format);
}

static void array_made(const ApiCall *call, const ArrayShape *shape, uint32_t levels) {
    const ArrayParameters *parameters = call->parameters;
    StatePair pairs[] = {
        {"width", intern_number((int64_t)shape->width)},
        {"height", intern_number((int64_t)at_level(shape->height, 0))},
        {"depth", intern_number((int64_t)at_level(shape->depth, 0))},
        {"mips", intern_number(levels)},
    };

    BackedInfo info = requested_memory(call, "image", HEAP_DEVICE, size_of(shape, levels));
    info.estimated = true;
    info.state = intern_pairs(pairs, COUNT_OF(pairs));
    memory_made(call, parameters->handle, &info);
}

static void after_flat_array(const ApiCall *call) {
    const FlatShape *flat = ((const ArrayParameters *)call->parameters)->shape;
    if (flat) {
        ArrayShape shape = {
            .width = flat->width,
            .height = flat->height,
            .format = flat->format,
            .channels = flat->channels,
        };
        array_made(call, &shape, 1);
    }
}

static void after_array(const ApiCall *call) {
    const ArrayParameters *parameters = call->parameters;
    if (parameters->shape) {
        array_made(call, parameters->shape, 1);
    }
}

static void after_mipmapped_array(const ApiCall *call) {
    const ArrayParameters *parameters = call->parameters;
    if (parameters->shape) {
        array_made(call, parameters->shape, (uint32_t)larger(parameters->levels, 1));
    }
}

const DriverHook cuda_array_hooks[] = {
    {"cuArrayCreate_v2", .after = after_flat_array},
    {"cuArray3DCreate_v2", .after = after_array},
    {"cuMipmappedArrayCreate", .after = after_mipmapped_array},
    {"cuArrayDestroy", .before = before_free},
    {"cuMipmappedArrayDestroy", .before = before_free},
    {0},
};
