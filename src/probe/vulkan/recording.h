// What one recording of a command buffer holds: a log of its work, and the stamps that time it.
//
// The command buffer writes it. From vkEndCommandBuffer on it is constant and shared, by reference
// count, with every submission and primary that uses it. Each execution pairs the same log with
// results of its own.
#pragma once

#include "base/array.h"
#include "probe/vulkan/capture/shot.h"
#include "probe/vulkan/device.h"
#include "wire/channel.h"

// A stamp's place among the results of one execution.
typedef uint32_t Stamp;
#define NO_STAMP UINT32_MAX

typedef enum {
    ENTRY_ACTION,
    ENTRY_PART, // one draw of the multi-draw before it
    ENTRY_PASS_BEGIN,
    ENTRY_PASS_SUSPEND,
    ENTRY_PASS_END,
    ENTRY_SHOTS, // of the pass that has just ended: `amount` of them, from number `stamp`
    ENTRY_LABEL_BEGIN,
    ENTRY_LABEL_END,
    ENTRY_SECONDARY,
} EntryType;

typedef struct Recording Recording;

// Stands for the pipeline of draws that used more than one.
#define SEVERAL_PIPELINES ((Id)-1)

typedef struct {
    uint8_t type; // an EntryType
    uint8_t kind; // an action's EventKind
    bool in_pass : 1;
    bool is_indirect : 1;
    bool has_statistics : 1;
    bool any_changed : 1;
    bool any_redundant : 1;
    Stamp stamp; // when it starts or happens; for a secondary, where its stamps start among ours
    Stamp end;   // of an action
    uint32_t instances;
    uint64_t amount; // a copy's bytes, another action's elements, the draws in a part of a pass;
                     // for a secondary, where its shots start among ours
    union {
        const char *command;
        Text name;
        Recording *secondary;
    };
    Id pipeline;
    uint64_t state;
    uint64_t changes; // the key of a draw's StateChanges
} Entry;

// Neighbouring queries of one pool, in the order of their stamps.
typedef struct {
    VkQueryPool pool;
    uint32_t first;
    uint32_t count;
    uint32_t unread; // further queries after these: spare, or multiview's and perhaps unfilled
} QueryRun;

// Where an indirect command finds its arguments.
typedef struct {
    VkBuffer buffer;
    VkDeviceSize offset;
    uint32_t stride;
    uint32_t most;         // draws
    VkBuffer count_buffer; // may be null
    VkDeviceSize count_offset;
    bool is_grid; // three group counts, where a draw has elements and instances
} IndirectSource;

typedef struct {
    IndirectSource source;
    VkDeviceSize place; // in the recording's `arguments`
    uint32_t count;     // of the draws copied there
} IndirectRead;

typedef struct {
    Plane *plane;
    Id pipeline;
} PlaneUse;

typedef struct {
    Stamp begin;
    Stamp end;
} StampPair;

typedef struct {
    CountedFamily *family;
    VkQueryPool pool;
    Array(StampPair) stamps; // around each of the pool's queries that is used
} PerformanceQueries;

struct Recording {
    _Atomic uint32_t references;
    Device *device;
    Detail detail;
    bool one_time;  // as far as we can tell
    bool runs_once; // the program has promised it
    bool simultaneous;
    int64_t frame_number; // when it began

    Array(Entry) entries;
    size_t weight; // entries, its secondaries' included
    bool has_secondaries;
    uint32_t draws;
    Id pipeline;   // of the draws in a secondary that continues a pass
    bool disturbs; // it, or a secondary, is in the deep form
    bool has_work;
    bool starts_by_resuming;
    bool ends_suspended;

    QueryBlock *blocks; // newest first
    uint32_t block_used;
    Array(QueryRun) runs; // its secondaries' included
    uint32_t stamp_count;
    bool has_secondary_stamps;
    Stamp begin;
    Stamp end;

    Array(IndirectRead) indirect; // in the order of the log, its secondaries' included
    size_t indirect_copied;
    Room *arguments;
    VkDeviceSize arguments_size;

    Array(QueryRun) statistics; // single queries, in the same order
    Array(VkQueryPool) statistics_pools;
    uint32_t statistics_pool_used;
    bool lists_are_spoilt; // memory ran out, and a list that includes secondaries lost its order

    PerformanceQueries performance;

    Shots shots;
    Array(PlaneUse) planes; // pass after pass
    size_t planes_shot;
    size_t shots_in_planes; // the last ones, which no command copies yet
    GaugeUses gauges;
    Room *tables; // a list, of the copies for traces of rays

    _Atomic uint32_t uses; // submissions, or primaries that execute it

    // For simultaneous use: executions on two queues at once spoil each other's stamps.
    _Atomic uint32_t in_flight;
    _Atomic uint32_t clashes;
    Queue *_Atomic last_queue;
};

// An empty recording, made of `previous` if nobody else holds that. Gives up the caller's hold on
// `previous`, which may be NULL. Returns NULL if memory ran out.
Recording *recording_renew(Device *device, Recording *previous);

Recording *recording_hold(Recording *recording);
void recording_release(Recording *recording);

// Appends an entry. NULL, and counted as lost, if memory ran out.
Entry *recording_add(Recording *recording, Entry entry);

// Takes queries for one stamp, which uses up one for each view. False if there are none.
bool recording_take_queries(Recording *recording, uint32_t views, VkQueryPool *pool,
                            uint32_t *query);

// The same for a timestamp that is no stamp, and is never read.
bool recording_take_unread_queries(Recording *recording, uint32_t views, VkQueryPool *pool,
                                   uint32_t *query);

// Logs the execution of a secondary, and takes its stamps in among ours.
void recording_add_secondary(Recording *recording, Recording *secondary);

// The one pipeline that two sets of draws used, 0 or SEVERAL_PIPELINES.
static inline Id merge_pipelines(Id left, Id right) {
    return !left || left == right ? right : !right ? left : SEVERAL_PIPELINES;
}
