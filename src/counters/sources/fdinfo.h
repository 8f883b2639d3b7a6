// What a DRM driver says of one client in /proc/PID/fdinfo, by the kernel's "DRM client usage
// stats". Safe from any thread.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    FDINFO_NAME_SIZE = 32,
    FDINFO_MOST_PARTS = 24,
};

// An engine or a region of memory. What the driver leaves out is zero.
typedef struct {
    char name[FDINFO_NAME_SIZE];
    uint64_t busy_ns;
    uint64_t busy_cycles;
    uint64_t total_cycles; // the clock that `busy_cycles` is on
    uint64_t capacity;     // how many engines it stands for
    uint64_t resident_bytes;
    bool is_timed; // it has `busy_ns`
    bool is_region;
} FdinfoPart;

typedef struct {
    bool has_client_id;
    uint64_t client_id;
    size_t part_count;
    FdinfoPart parts[FDINFO_MOST_PARTS];
} Fdinfo;

// Cuts up `text`. Lines that are unknown or malformed are passed over.
void fdinfo_parse(char *text, Fdinfo *info);

// NULL if there is none of that name.
const FdinfoPart *fdinfo_find(const Fdinfo *info, const char *name);
