#include "probe/vulkan/queries.h"

#include "probe/core/stream.h"
#include "probe/vulkan/device.h"

#include <stdlib.h>

enum {
    POOL_QUERIES = 1024,
    SMALL_BLOCK_QUERIES = 64
};

struct QueryPool {
    QueryPool *next;
    VkQueryPool handle;
    QueryBlock blocks[POOL_QUERIES / SMALL_BLOCK_QUERIES];
};

static void make_spare(QueryStore *store, QueryBlock *block) {
    BlockSize size = block->count == POOL_QUERIES ? BLOCK_LARGE : BLOCK_SMALL;
    block->next = store->spare[size];
    store->spare[size] = block;
}

static void add_pool(Device *device, BlockSize size) {
    VkQueryPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
        .queryType = VK_QUERY_TYPE_TIMESTAMP,
        .queryCount = POOL_QUERIES,
    };
    QueryPool *pool = calloc(1, sizeof *pool);
    if (!pool || device->next.CreateQueryPool(device->handle, &info, NULL, &pool->handle) < 0) {
        free(pool);
        return;
    }
    pool->next = device->queries.pools;
    device->queries.pools = pool;

    // Drivers do not say what a query takes. This is a value and an availability word.
    add_overhead(OVERHEAD_VIDEO_MEMORY, POOL_QUERIES * 2 * sizeof(uint64_t));

    uint32_t count = size == BLOCK_LARGE ? POOL_QUERIES : SMALL_BLOCK_QUERIES;
    for (uint32_t index = POOL_QUERIES / count; index-- > 0;) {
        pool->blocks[index] =
            (QueryBlock){.pool = pool->handle, .first = index * count, .count = count};
        make_spare(&device->queries, &pool->blocks[index]);
    }
}

QueryBlock *queries_borrow(Device *device, BlockSize size) {
    QueryStore *store = &device->queries;
    pthread_mutex_lock(&store->lock);
    if (!store->spare[size]) {
        add_pool(device, size);
    }

    QueryBlock *block = store->spare[size];
    if (block) {
        store->spare[size] = block->next;
    }
    pthread_mutex_unlock(&store->lock);
    return block;
}

void queries_return(Device *device, QueryBlock *blocks) {
    if (!blocks) {
        return;
    }

    pthread_mutex_lock(&device->queries.lock);
    while (blocks) {
        QueryBlock *block = blocks;
        blocks = block->next;
        make_spare(&device->queries, block);
    }
    pthread_mutex_unlock(&device->queries.lock);
}

void queries_free(Device *device) {
    while (device->queries.pools) {
        QueryPool *pool = device->queries.pools;
        device->queries.pools = pool->next;
        device->next.DestroyQueryPool(device->handle, pool->handle, NULL);
        free(pool);
    }
}
