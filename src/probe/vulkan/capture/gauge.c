#include "probe/vulkan/capture/gauge.h"

#include "base/range.h"
#include "probe/vulkan/device.h"

enum {
    MAX_GAUGES = 1 << 16,
    SLAB_SIZE = 4 << 20
};

static const uint32_t *keep_code(GaugeStore *store, const Gauge *draft) {
    const uint32_t *kept = handles_get_object(&store->code, draft->hash);
    return kept ? kept
                : handles_put_copy(&store->code, draft->hash, draft->source.words,
                                   draft->source.count * sizeof *kept);
}

// The entry point's name follows the gauge in its allocation.
static Gauge *add_gauge(GaugeStore *store, const Gauge *draft) {
    size_t name_size = strlen(draft->source.entry) + 1;
    const uint32_t *code = keep_code(store, draft);
    Gauge *gauge = code ? malloc(sizeof *gauge + name_size) : NULL;
    if (!gauge || !array_try_add(&store->all, gauge)) {
        free(gauge);
        return NULL;
    }

    *gauge = *draft;
    gauge->number = (uint32_t)store->all.count - 1;
    gauge->source.words = code;
    gauge->source.entry = memcpy(gauge + 1, draft->source.entry, name_size);
    ((uint32_t *)store->switches.mapped)[gauge->number] = 0;
    return gauge;
}

static bool have_buffer(Device *device, OwnBuffer *buffer, VkDeviceSize size,
                        BufferPurpose purpose) {
    return buffer->handle || own_buffer_create(device, buffer, size, purpose);
}

// The time that lavapipe takes to compile a measured shader grows with the square of this.
enum {
    MOST_STRETCHES_IN_SOFTWARE = 200
};

ProfileOptions gauge_options(const Device *device, const Gauge *gauge) {
    const GaugeStore *store = &device->gauges;
    return (ProfileOptions){
        .switch_address = store->switches.address + gauge->number * sizeof(uint32_t),
        .places_address = store->places.address + gauge->number * sizeof(ProfilePlaces),
        .number = gauge->number,
        .logs_waves = device->abilities.device_clock,
        .adds_wide = device->abilities.cheaper_forms,
        .most_stretches = device_is_software(device) ? MOST_STRETCHES_IN_SOFTWARE : 0,
    };
}

static bool have_wave_log(Device *device) {
    GaugeStore *store = &device->gauges;
    return !device->abilities.device_clock ||
           (have_buffer(device, &store->wave_cursor, sizeof(uint32_t), FOR_SHADER_OUTPUT) &&
            have_buffer(device, &store->wave_log, WAVE_LOG_RECORDS * sizeof(WaveRecord),
                        FOR_SHADER_READBACK));
}

static bool have_room_in_slab(Device *device, VkDeviceSize size) {
    GaugeStore *store = &device->gauges;
    if (store->slabs.count && store->slab_used + size <= SLAB_SIZE) {
        return true;
    }

    OwnBuffer slab;
    store->slab_used = SLAB_SIZE;
    if (!array_try_reserve(&store->slabs, store->slabs.count + 1) ||
        !own_buffer_create(device, &slab, (VkDeviceSize)larger((int64_t)size, SLAB_SIZE),
                           FOR_SHADER_OUTPUT)) {
        return false;
    }
    store->slabs.items[store->slabs.count++] = slab;
    store->slab_used = 0;
    return true;
}

// What all gauges share comes with the first, so that no measured frame has to wait for it.
static bool have_shared_buffers(Device *device) {
    GaugeStore *store = &device->gauges;
    return have_buffer(device, &store->switches, MAX_GAUGES * sizeof(uint32_t), FOR_SHADER_INPUT) &&
           have_buffer(device, &store->places, MAX_GAUGES * sizeof(ProfilePlaces),
                       FOR_SHADER_INPUT) &&
           have_wave_log(device) && (store->slabs.count || have_room_in_slab(device, 0));
}

Gauge *gauge_new(Device *device, const Gauge *draft) {
    GaugeStore *store = &device->gauges;
    pthread_mutex_lock(&store->lock);
    bool has_room = store->all.count < MAX_GAUGES && have_shared_buffers(device);
    Gauge *gauge = has_room ? add_gauge(store, draft) : NULL;
    pthread_mutex_unlock(&store->lock);
    return gauge;
}

bool gauge_prepare(Device *device, Gauge *gauge) {
    GaugeStore *store = &device->gauges;
    pthread_mutex_lock(&store->lock);

    if (!gauge->buffer && have_room_in_slab(device, gauge_size(gauge))) {
        const OwnBuffer *slab = array_last(&store->slabs);
        gauge->buffer = slab->handle;
        gauge->offset = store->slab_used;
        store->slab_used += gauge_size(gauge);

        ((ProfilePlaces *)store->places.mapped)[gauge->number] = (ProfilePlaces){
            .shards = slab->address + gauge->offset,
            .wave_log = store->wave_log.address,
            .wave_cursor = store->wave_cursor.address,
        };
    }
    bool is_ready = gauge->buffer;

    pthread_mutex_unlock(&store->lock);
    return is_ready;
}

bool gauge_uses_add(GaugeUses *uses, GaugeUse use) {
    array_each (known, uses) {
        if (known->gauge == use.gauge) {
            return true;
        }
    }
    return array_try_add(uses, use);
}

void gauges_free(Device *device) {
    GaugeStore *store = &device->gauges;
    array_each (gauge, &store->all) {
        free(*gauge);
    }
    array_each (slab, &store->slabs) {
        own_buffer_destroy(device, slab);
    }

    array_free(&store->all);
    array_free(&store->slabs);
    handles_free(&store->code, free);
    own_buffer_destroy(device, &store->switches);
    own_buffer_destroy(device, &store->places);
    own_buffer_destroy(device, &store->wave_log);
    own_buffer_destroy(device, &store->wave_cursor);
}
