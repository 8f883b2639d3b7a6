#include "probe/vulkan/recording.h"

#include "probe/core/stream.h"
#include "probe/vulkan/capture/statistics.h"
#include "probe/vulkan/performance/performance.h"

enum {
    STAMPS_IN_SMALL_BLOCKS = 128
};

static void release_contents(Recording *recording) {
    if (recording->has_secondaries) {
        array_each (entry, &recording->entries) {
            if (entry->type == ENTRY_SECONDARY) {
                recording_release(entry->secondary);
            }
        }
    }
    queries_return(recording->device, recording->blocks);
    rooms_return(recording->device, recording->arguments);
    array_free(&recording->indirect);
    statistics_free(recording);
    performance_release(recording);
    shots_free(recording->device, &recording->shots);
    array_free(&recording->planes);
    array_free(&recording->gauges);
    rooms_return(recording->device, recording->tables);
}

Recording *recording_hold(Recording *recording) {
    recording->references++;
    return recording;
}

void recording_release(Recording *recording) {
    if (recording && --recording->references == 0) {
        release_contents(recording);
        array_free(&recording->entries);
        array_free(&recording->runs);
        free(recording);
    }
}

Recording *recording_renew(Device *device, Recording *previous) {
    Recording fresh = {.references = 1, .device = device, .begin = NO_STAMP, .end = NO_STAMP};

    if (previous && previous->references == 1) {
        // Most need one block. Keeping it spares threads that begin together the store's lock.
        if (previous->blocks && !previous->blocks->next) {
            fresh.blocks = previous->blocks;
            previous->blocks = NULL;
        }
        release_contents(previous);
        fresh.entries = previous->entries;
        fresh.runs = previous->runs;
        fresh.entries.count = fresh.runs.count = 0;
        return memcpy(previous, &fresh, sizeof fresh);
    }

    size_t expected = previous ? previous->entries.count : 0;
    recording_release(previous);
    Recording *recording = malloc(sizeof *recording);
    if (!recording || !array_try_reserve(&fresh.entries, expected)) {
        free(recording);
        count_loss(LOSS_NO_MEMORY, 1);
        return NULL;
    }
    return memcpy(recording, &fresh, sizeof fresh);
}

Entry *recording_add(Recording *recording, Entry entry) {
    if (!array_try_add(&recording->entries, entry)) {
        count_loss(LOSS_NO_MEMORY, 1);
        return NULL;
    }
    recording->weight++;
    return array_last(&recording->entries);
}

static bool borrow_block(Recording *recording) {
    BlockSize size = recording->stamp_count < STAMPS_IN_SMALL_BLOCKS ? BLOCK_SMALL : BLOCK_LARGE;
    QueryBlock *block = queries_borrow(recording->device, size);
    if (!block) {
        return false;
    }

    block->next = recording->blocks;
    recording->blocks = block;
    recording->block_used = 0;
    return true;
}

// Returns the run that they follow at once, which may be a new one.
static QueryRun *take_queries(Recording *recording, uint32_t views, VkQueryPool *pool,
                              uint32_t *query) {
    bool fits = recording->blocks && recording->block_used + views <= recording->blocks->count;
    if (!fits && !borrow_block(recording)) {
        return NULL;
    }

    *pool = recording->blocks->pool;
    *query = recording->blocks->first + recording->block_used;
    recording->block_used += views;

    if (recording->runs.count) {
        QueryRun *last = array_last(&recording->runs);
        if (last->pool == *pool && last->first + last->count == *query) {
            return last;
        }
    }

    QueryRun fresh = {.pool = *pool, .first = *query};
    return array_try_add(&recording->runs, fresh) ? array_last(&recording->runs) : NULL;
}

bool recording_take_queries(Recording *recording, uint32_t views, VkQueryPool *pool,
                            uint32_t *query) {
    QueryRun *run = take_queries(recording, views, pool, query);
    if (run) {
        run->count++;
        run->unread = views - 1;
        recording->stamp_count++;
    }
    return run;
}

bool recording_take_unread_queries(Recording *recording, uint32_t views, VkQueryPool *pool,
                                   uint32_t *query) {
    QueryRun *run = take_queries(recording, views, pool, query);
    if (run) {
        run->unread = views;
    }
    return run;
}

void recording_add_secondary(Recording *recording, Recording *secondary) {
    Entry entry = {
        .type = ENTRY_SECONDARY,
        .stamp = recording->stamp_count,
        .amount = recording->shots.count,
        .secondary = secondary,
    };
    if (!array_try_reserve(&recording->runs, recording->runs.count + secondary->runs.count) ||
        !recording_add(recording, entry)) {
        return;
    }

    recording_hold(secondary);
    array_each (run, &secondary->runs) {
        recording->runs.items[recording->runs.count++] = *run;
    }
    recording->stamp_count += secondary->stamp_count;
    recording->has_secondary_stamps |= secondary->stamp_count > 0;
    recording->disturbs |= secondary->disturbs;
    recording->has_secondaries = true;
    recording->weight += secondary->weight;
}
