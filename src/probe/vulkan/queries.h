// Timestamp queries, lent out in blocks and reused until the device goes. Safe from any thread.
#pragma once

#include "probe/vulkan/registry.h"

#include <pthread.h>

typedef struct Device Device;

// Most command buffers need a few stamps, and some need thousands.
typedef enum {
    BLOCK_SMALL,
    BLOCK_LARGE,
    BLOCK_SIZE_COUNT
} BlockSize;

typedef struct QueryBlock {
    struct QueryBlock *next; // the borrower's to use
    VkQueryPool pool;
    uint32_t first;
    uint32_t count;
} QueryBlock;

typedef struct QueryPool QueryPool;

typedef struct {
    pthread_mutex_t lock;
    QueryPool *pools;
    QueryBlock *spare[BLOCK_SIZE_COUNT];
} QueryStore;

// The queries are in no known state. NULL if the driver or the host has no room.
QueryBlock *queries_borrow(Device *device, BlockSize size);

// Takes back a list of blocks, which the GPU must be done with.
void queries_return(Device *device, QueryBlock *blocks);

void queries_free(Device *device);
