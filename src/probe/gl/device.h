// A share group: the contexts that see the same objects. It is the trace's device, since its
// objects go when it does. Safe from any thread. Zero is a new one.
#pragma once

#include "probe/core/handles.h"
#include "probe/gl/driver.h"
#include "wire/schema.h"

typedef struct {
    Id id; // 0 until it is described
    Id heap;
    int contexts; // guarded by the list of contexts

    pthread_mutex_t lock;  // for `id` and the objects themselves
    HandleMap objects;     // see object.h
    HandleMap pipelines;   // by the name of a linked program
    HandleMap undescribed; // those of them that have not been used; see program.c
    HandleMap compile_ns;  // by the name of a shader
    HandleMap binaries;    // the hashes of those that were given as SPIR-V

    _Atomic GLuint hud_decal; // this and the next are textures, or 0
    _Atomic GLuint hud_atlas;
    _Atomic uint32_t hud_atlas_version;
} Device;

// The id that the next device will have. Zink and ANGLE make their Vulkan device before there is
// any context, and it names this one as its parent.
Id upcoming_device(void);

// Publishes the device the first time. A context of it must be current.
void device_describe(Device *device, const Driver *driver, const char *platform);

void device_free(Device *device);
