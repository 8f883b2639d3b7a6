/* Optional marks for programs that Strobo records: frames, snapshots, CPU zones, and ranges of an
 * engine's own allocators.
 *
 * This header is all there is: nothing to link, for C99 and C++11 or later. Unless the program
 * runs under `strobo record`, each call is a load and a branch. Define STROBO_DISABLE to compile
 * even that away. Every function is safe from any thread, and copies the name that it is given.
 *
 * SPDX-License-Identifier: MIT */
#ifndef STROBO_H
#define STROBO_H

#include <stdint.h>
#include <stdlib.h>

typedef struct strobo_zone {
    int64_t name;
    int64_t start;
} strobo_zone;

typedef int64_t strobo_range;

/* What the probe exports as `strobo_interface_1`. It never changes; a later one gets a new name. */
typedef struct strobo_interface {
    void (*frame)(void);
    void (*snapshot)(const char *name);
    strobo_zone (*zone_begin)(const char *name);
    void (*zone_end)(strobo_zone zone);
    strobo_range (*range_create)(uint64_t parent, uint64_t offset, uint64_t size, const char *name);
    void (*range_destroy)(strobo_range range);
} strobo_interface;

#if defined(__linux__) && defined(__GNUC__) && !defined(STROBO_DISABLE)

/* A weak reference needs no -ldl on any libc. */
static void *strobo_dlsym_(void *library, const char *name) __attribute__((weakref("dlsym")));

/* NULL without Strobo. */
static inline const strobo_interface *strobo_probe_(void) {
    static const void *known;
    const void *found = __atomic_load_n(&known, __ATOMIC_RELAXED);
    if (!found) {
        found = getenv("STROBO_SOCKET") && strobo_dlsym_ ? strobo_dlsym_(NULL, "strobo_interface_1")
                                                         : NULL;
        found = found ? found : &known;
        __atomic_store_n(&known, found, __ATOMIC_RELAXED);
    }
    return found == &known ? NULL : (const strobo_interface *)found;
}

#else

static inline const strobo_interface *strobo_probe_(void) {
    return NULL;
}

#endif

/* Ends a frame. Once a program has called this, presents and labels no longer end frames. */
static inline void strobo_frame(void) {
    const strobo_interface *probe = strobo_probe_();
    if (probe) {
        probe->frame();
    }
}

/* Names this moment, as a POINT for `strobo memory` and `strobo leaks`. */
static inline void strobo_snapshot(const char *name) {
    const strobo_interface *probe = strobo_probe_();
    if (probe) {
        probe->snapshot(name);
    }
}

/* Times a stretch of CPU work. End it on the thread that began it. */
static inline strobo_zone strobo_zone_begin(const char *name) {
    const strobo_interface *probe = strobo_probe_();
    strobo_zone none = {0, 0};
    return probe ? probe->zone_begin(name) : none;
}

static inline void strobo_zone_end(strobo_zone zone) {
    const strobo_interface *probe = strobo_probe_();
    if (probe) {
        probe->zone_end(zone);
    }
}

/* Reports bytes that the program's own allocator has handed out, as a resource of kind "range".
 * `parent` is the VkBuffer or VkDeviceMemory that they are in, cast to uint64_t, or 0 for any other
 * pool. A range ends with its parent, if not before. */
static inline strobo_range strobo_range_create(uint64_t parent, uint64_t offset, uint64_t size,
                                               const char *name) {
    const strobo_interface *probe = strobo_probe_();
    return probe ? probe->range_create(parent, offset, size, name) : 0;
}

static inline void strobo_range_destroy(strobo_range range) {
    const strobo_interface *probe = strobo_probe_();
    if (probe) {
        probe->range_destroy(range);
    }
}

/* A zone from here to the end of the block, as in: STROBO_ZONE("culling"); */
#ifdef __GNUC__
static inline void strobo_zone_leave_(const strobo_zone *zone) {
    strobo_zone_end(*zone);
}

#define STROBO_PASTE_(left, right) left##right
#define STROBO_ZONE_AT_(number) STROBO_PASTE_(strobo_zone_, number)
#define STROBO_ZONE(name)                                                             \
    __attribute__((cleanup(strobo_zone_leave_), unused)) strobo_zone STROBO_ZONE_AT_( \
        __COUNTER__) = strobo_zone_begin(name)
#else
#define STROBO_ZONE(name) ((void)0)
#endif

#endif
