/* Optional marks for programs that Strobo records: frames, snapshots, CPU zones, and ranges of an
 * engine's own allocators. Also ways to steer the HUD, start a capture and read the latest values.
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

/* One of the figures behind the HUD, such as "fps", "gpu_time" in "ns", or a counter. */
typedef struct strobo_value {
    char name[64];
    char unit[16];
    double value;
} strobo_value;

/* What the probe exports as `strobo_steering_1`. It never changes either. */
typedef struct strobo_steering {
    void (*hud_show)(int shown);
    void (*hud_preset)(const char *name);
    void (*capture)(int frames);
    int (*read_values)(strobo_value *values, int most);
} strobo_steering;

#if defined(__linux__) && defined(__GNUC__) && !defined(STROBO_DISABLE)

/* A weak reference needs no -ldl on any libc. */
static void *strobo_dlsym_(void *library, const char *name) __attribute__((weakref("dlsym")));

/* NULL without Strobo. `known` remembers the answer. */
static inline const void *strobo_find_(const void **known, const char *name) {
    const void *found = __atomic_load_n(known, __ATOMIC_RELAXED);
    if (!found) {
        found = getenv("STROBO_SOCKET") && strobo_dlsym_ ? strobo_dlsym_(NULL, name) : NULL;
        found = found ? found : known;
        __atomic_store_n(known, found, __ATOMIC_RELAXED);
    }
    return found == known ? NULL : found;
}

#else

static inline const void *strobo_find_(const void **known, const char *name) {
    (void)known;
    (void)name;
    return NULL;
}

#endif

static inline const strobo_interface *strobo_probe_(void) {
    static const void *known;
    return (const strobo_interface *)strobo_find_(&known, "strobo_interface_1");
}

static inline const strobo_steering *strobo_steering_(void) {
    static const void *known;
    return (const strobo_steering *)strobo_find_(&known, "strobo_steering_1");
}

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

/* Shows the HUD or hides it, in a run that has one. */
static inline void strobo_hud_show(int shown) {
    const strobo_steering *probe = strobo_steering_();
    if (probe) {
        probe->hud_show(shown);
    }
}

/* Shows the HUD with the preset of that name, or with the next one for NULL. */
static inline void strobo_hud_preset(const char *name) {
    const strobo_steering *probe = strobo_steering_();
    if (probe) {
        probe->hud_preset(name);
    }
}

/* Captures what --allow names of some frames soon to come, and saves what --keep holds. */
static inline void strobo_capture(int frames) {
    const strobo_steering *probe = strobo_steering_();
    if (probe) {
        probe->capture(frames);
    }
}

/* Copies up to `most` of the latest values, and returns how many there are: none in a run without
 * a HUD, though that may be hidden. They change twice a second. */
static inline int strobo_read_values(strobo_value *values, int most) {
    const strobo_steering *probe = strobo_steering_();
    return probe ? probe->read_values(values, most) : 0;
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
