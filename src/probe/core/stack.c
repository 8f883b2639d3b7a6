#include "probe/core/stack.h"

#include "base/hash.h"
#include "probe/core/handles.h"
#include "probe/core/intern.h"
#include "probe/core/stack_module.h"
#include "probe/core/stack_walk.h"
#include "probe/core/stream.h"

#include <errno.h>

enum {
    DEEPEST_STACK = 64
};

static HandleMap ids_by_hash;

// Code that is in no module, such as a JIT compiler's, cannot be named and is left out.
static bool send_stack(Id id, void *const *addresses, size_t depth, uint64_t generation) {
    CallSite sites[DEEPEST_STACK];
    size_t count = 0;
    for (size_t index = 0; index < depth; index++) {
        uintptr_t call = (uintptr_t)addresses[index] - 1;
        Module module;
        if (module_find(call, &module)) {
            sites[count++] = (CallSite){module_publish(&module, generation), call - module.bias};
        }
    }

    StackRecord *record = stream_claim(RECORD_STACK, sizeof *record + count * sizeof *sites, false);
    if (record) {
        record->id = id;
        memcpy(record->sites, sites, count * sizeof *sites);
        ring_publish(record);
    }
    return record;
}

static Id capture_stack(void) {
    void *addresses[DEEPEST_STACK];
    uint64_t generation = module_generation();
    size_t depth = stack_walk(addresses, DEEPEST_STACK, generation);
    uint64_t hash = hash_add(generation, addresses, depth * sizeof *addresses);

    Id id = (Id)handles_get(&ids_by_hash, hash);
    if (!id) {
        id = new_id();
        handles_put(&ids_by_hash, hash, (uint64_t)id);
    }

    // The child of a fork keeps the ids, but must send the stacks again.
    uint64_t sent = hash_add_number(hash, (uint64_t)id);
    if (!is_interned(sent) && send_stack(id, addresses, depth, generation)) {
        mark_interned(sent);
    }
    return id;
}

Id current_stack(void) {
    if (!stream_control()->stacks) {
        return 0;
    }

    int saved_errno = errno;
    Id id = capture_stack();
    errno = saved_errno;
    return id;
}
