// A gauge is one shader that has been rewritten for --capture shaders, with the memory that it
// counts into. Gauges last as long as their device. Safe from any thread.
#pragma once

#include "probe/core/handles.h"
#include "probe/vulkan/own_memory.h"
#include "spirv/profile.h"
#include "wire/schema.h"

typedef struct {
    uint32_t number;
    ShaderSource source; // the program's code, in a copy of ours
    uint64_t hash;
    Text stage;
    uint32_t wave_size; // a guess, unless the source has subgroups; at least 1
    bool is_shader_object;
    bool runs_on_cpu;
    uint32_t slots;

    // Most shaders are never in a captured frame, so the shards come with gauge_prepare().
    VkBuffer buffer;
    VkDeviceSize offset;
} Gauge;

typedef struct {
    const Gauge *gauge;
    Id pipeline;
} GaugeUse;

typedef Array(GaugeUse) GaugeUses;

typedef struct {
    pthread_mutex_t lock;
    Array(Gauge *) all;
    HandleMap code;     // copies, by hash
    OwnBuffer switches; // this and the next are by the gauges' numbers
    OwnBuffer places;
    OwnBuffer wave_log; // this and the next are null without a device clock
    OwnBuffer wave_cursor;
    Array(OwnBuffer) slabs;
    VkDeviceSize slab_used;
} GaugeStore;

// Copies the draft and its code, and gives it a number and a switch that is off. NULL if there is
// no room.
Gauge *gauge_new(Device *device, const Gauge *draft);

// What its shader is to be rewritten with.
ProfileOptions gauge_options(const Device *device, const Gauge *gauge);

// Due before its switch is turned on. False if there is no room. Its shards start undefined.
bool gauge_prepare(Device *device, Gauge *gauge);

static inline VkDeviceSize gauge_size(const Gauge *gauge) {
    return (VkDeviceSize)profile_shard_count(gauge->slots) * profile_shard_size(gauge->slots);
}

// Adds a use unless the list has that gauge. False if memory ran out.
bool gauge_uses_add(GaugeUses *uses, GaugeUse use);

void gauges_free(Device *device);
