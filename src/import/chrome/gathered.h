// What is known of a JSON trace between parsing it and writing its rows.
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "import/chrome/entries.h"

#include <stdio.h>

typedef enum {
    RECORD_ZONE,
    RECORD_CALL,
    RECORD_KERNEL,
    RECORD_COPY,
    RECORD_CLEAR,
    RECORD_COUNTER,
} RecordKind;

// An event, on the file's own clock.
typedef struct {
    uint32_t kind;
    uint32_t track;
    Text name;
    int64_t start;
    int64_t duration;
    uint64_t correlation; // shared by a launch and its work; 0 for none
    union {
        int64_t bytes;
        bool waits;
        double value;
        Text zone_kind;
    };
} Record;

// A `pid`: a process, or for Kineto a GPU. It gets a row, and an id, only if something ran on it.
typedef struct {
    int64_t pid;
    Text name;
    Text device_name;
    Id process;
    Id device;
} Owner;

// A `tid` of an owner: a thread or a stream.
typedef struct {
    uint32_t owner;
    int64_t tid;
    Text name;
    Id thread;
    Id queue;
} Track;

typedef struct {
    uint64_t number; // of its record, from 0
    uint32_t track;
    int64_t start;
} Launch;

// A range that the program named.
typedef struct {
    uint32_t track;
    Text name;
    int64_t start;
    int64_t end;
    size_t outer; // place + 1
} Annotation;

typedef struct {
    Import *import;
    FILE *records;
    uint64_t record_count;
    int64_t origin;    // the earliest time
    int64_t base_time; // the time of day, in nanoseconds, from which the file's times count
    bool has_rank;
    int64_t rank;

    Array(Owner) owners;
    Array(Track) tracks;
    Array(Launch) launches;
    Array(Annotation) annotations;
    Map launch_places; // place + 1, by correlation
    Map launched;      // the correlations that GPU work has
    Map kernel_hashes; // by name
    Map collectives;   // the names of the kernels that communicate
    Map copy_states;   // by name
    bool uses_hip;
    bool has_own_rows;
} Gathered;

// Parses the import's source.
bool gather(Gathered *gathered);

// Writes the rows of the records, which must have been rewound.
void write_gathered(Gathered *gathered);

// Whether an entry is a row of a trace that Strobo exported.
bool is_own_row(const Entry *entry);

// Writes it as it was. Returns a complaint, or NULL.
const char *write_own_row(Import *import, const Entry *entry);
