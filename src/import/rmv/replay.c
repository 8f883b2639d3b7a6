#include "import/rmv/replay.h"

#include "base/range.h"
#include "import/rmv/resources.h"

enum {
    PAGE_SIZE = 4096,
    USERDATA_HEADER_SIZE = 4,
    COMMITTED = 0,
};

typedef enum {
    USERDATA_NAME = 0,
    USERDATA_CORRELATION = 4,
    USERDATA_IMPLICIT = 5,
    USERDATA_DELAYED_NAME = 6,
    USERDATA_DELAYED_IMPLICIT = 7,
} UserdataType;

// Resources are referred to by their place + 1, so that 0 is none.
typedef struct {
    ResourceRow row;
    bool committed; // the driver made a heap for it alone
    size_t earlier; // the resource that had its id before
    BindingRow binding;
} Resource;

typedef struct {
    AllocationRow row;
    uint64_t address;
    size_t heap_resource;
    bool holds_committed;
} Allocation;

typedef struct {
    Import *import;
    const Tokens *tokens;
    Id device;
    const Id *heaps;
    int64_t now;

    Array(Allocation) live; // by address
    Array(Resource) resources;
    Map by_id; // these three by an id of the file's + 1
    Map by_correlation;
    Map early_names;
    Map written_states;
} Replay;

static Resource *resource_at(Replay *replay, size_t number) {
    return number ? &replay->resources.items[number - 1] : NULL;
}

static Resource *find_resource(Replay *replay, uint64_t id) {
    return resource_at(replay, map_get(&replay->by_id, id + 1));
}

static size_t count_at_or_below(const Replay *replay, uint64_t address) {
    size_t low = 0;
    for (size_t high = replay->live.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (replay->live.items[middle].address <= address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static Allocation *allocation_holding(Replay *replay, uint64_t address) {
    size_t count = count_at_or_below(replay, address);
    Allocation *nearest = count ? &replay->live.items[count - 1] : NULL;
    return nearest && address - nearest->address < (uint64_t)nearest->row.size ? nearest : NULL;
}

static void finish_allocation(Replay *replay, Allocation *allocation, int64_t end_ns) {
    Resource *heap = resource_at(replay, allocation->heap_resource);
    if (heap && allocation->holds_committed) {
        heap->row.implicit = allocation->row.implicit = true;
    }
    allocation->row.end_ns = end_ns;
    trace_write(replay->import->writer, &allocation->row);
}

static void free_address(Replay *replay, uint64_t address) {
    Allocation *allocation = allocation_holding(replay, address);
    if (allocation && allocation->address == address) {
        finish_allocation(replay, allocation, replay->now);
        size_t following = (size_t)(array_last(&replay->live) - allocation);
        memmove(allocation, allocation + 1, following * sizeof *allocation);
        replay->live.count--;
    }
}

static void allocate_address(Replay *replay, const Token *token) {
    bool external = token->stream->version >= RMV_VERSION(1, 8) && token_bits(token, 93, 93);
    Allocation allocation = {
        .address = token_bits(token, 34, 81),
        .row = {.id = import_id(replay->import),
                .heap = replay->heaps[smaller(token_bits(token, 82, 83), RMV_HEAP_COUNT - 1)],
                .size = (int64_t)(token_bits(token, 8, 31) + 1) * PAGE_SIZE,
                .start_ns = replay->now,
                .imported = external},
    };
    free_address(replay, allocation.address);

    size_t place = count_at_or_below(replay, allocation.address);
    array_reserve(&replay->live, replay->live.count + 1);
    Allocation *slot = replay->live.items + place;
    memmove(slot + 1, slot, (replay->live.count++ - place) * sizeof *slot);
    *slot = allocation;
}

static void finish_binding(Replay *replay, Resource *resource, int64_t end_ns) {
    if (resource->binding.id) {
        resource->binding.end_ns = end_ns;
        trace_write(replay->import->writer, &resource->binding);
    }
    resource->binding.id = 0;
}

static void destroy(Replay *replay, Resource *resource) {
    if (resource && resource->row.end_ns == MISSING) {
        resource->row.end_ns = replay->now;
    }
}

static void take_early_name(Replay *replay, Resource *resource, uint64_t id) {
    Text name = (Text)map_get(&replay->early_names, id + 1);
    resource->row.name = name ? name : resource->row.name;
    map_remove(&replay->early_names, id + 1);
}

static void create(Replay *replay, const Token *token) {
    uint64_t id = token_bits(token, 8, 39);
    destroy(replay, find_resource(replay, id));

    Resource resource = {
        .row = {.id = import_id(replay->import),
                .device = replay->device,
                .start_ns = replay->now,
                .end_ns = MISSING},
        .committed = token_bits(token, 46, 47) == COMMITTED,
        .earlier = map_get(&replay->by_id, id + 1),
    };
    describe_resource(replay->import->writer, &replay->written_states, token, &resource.row);
    take_early_name(replay, &resource, id);
    array_add(&replay->resources, resource);
    map_put(&replay->by_id, id + 1, replay->resources.count);
}

static void bind_resource(Replay *replay, const Token *token) {
    TraceWriter *writer = replay->import->writer;
    uint64_t address = token_bits(token, 8, 55);
    int64_t size = (int64_t)token_bits(token, 56, 99);
    Resource *resource = find_resource(replay, token_bits(token, 104, 135));
    Allocation *allocation = allocation_holding(replay, address);
    if (!resource || resource->row.end_ns != MISSING) {
        return;
    }

    // A command pool is bound to one more piece of memory each time; anything else moves.
    bool grows = resource->row.kind == trace_text(writer, "command_pool");
    finish_binding(replay, resource, grows ? MISSING : replay->now);
    resource->row.size = grows ? add_clamped(larger(resource->row.size, 0), size) : size;
    if (!allocation) {
        return;
    }

    resource->binding = (BindingRow){.id = import_id(replay->import),
                                     .resource = resource->row.id,
                                     .allocation = allocation->row.id,
                                     .offset = (int64_t)(address - allocation->address),
                                     .size = size,
                                     .start_ns = replay->now};
    if (resource->row.kind == trace_text(writer, "heap")) {
        allocation->heap_resource = (size_t)(resource - replay->resources.items) + 1;
    } else {
        allocation->holds_committed |= resource->committed;
    }
}

static void note_mapping(Replay *replay, const Token *token) {
    TraceWriter *writer = replay->import->writer;
    const Allocation *allocation = allocation_holding(replay, token_bits(token, 8, 55));
    if (allocation) {
        Text action = trace_text(writer, token_bits(token, 56, 56) ? "unmap" : "map");
        trace_write(writer, &(MemoryEventRow){.object = allocation->row.id,
                                              .time_ns = replay->now,
                                              .action = action});
    }
}

// The resource that userdata means. A delayed token is about the one that had the id back then.
static Resource *find_subject(Replay *replay, const Token *token, size_t offset, bool delayed) {
    uint64_t id = token_bits(token, offset * 8, offset * 8 + 31);
    uint64_t delay = delayed ? token_bits(token, offset * 8 + 32, offset * 8 + 95) : 0;
    int64_t then = tokens_time(replay->tokens, delay < token->ticks ? token->ticks - delay : 0);

    Resource *resource = resource_at(replay, map_get(&replay->by_correlation, id + 1));
    resource = resource ? resource : find_resource(replay, id);
    while (resource && resource->earlier && resource->row.start_ns > then) {
        resource = resource_at(replay, resource->earlier);
    }
    return resource;
}

static void name_resource(Replay *replay, const Token *token, bool delayed) {
    size_t trailer_size = delayed ? 12 : 4;
    if (token->size < USERDATA_HEADER_SIZE + trailer_size) {
        return;
    }

    size_t end = token->size - trailer_size;
    Text name =
        trace_text_sized(replay->import->writer, (const char *)token->bytes + USERDATA_HEADER_SIZE,
                         end - USERDATA_HEADER_SIZE);
    Resource *resource = find_subject(replay, token, end, delayed);
    if (resource) {
        resource->row.name = name;
    } else {
        map_put(&replay->early_names, token_bits(token, end * 8, end * 8 + 31) + 1, (uint64_t)name);
    }
}

static void correlate(Replay *replay, const Token *token) {
    size_t number = map_get(&replay->by_id, token_bits(token, 32, 63) + 1);
    if (number) {
        map_put(&replay->by_correlation, token_bits(token, 64, 95) + 1, number);
        take_early_name(replay, resource_at(replay, number), token_bits(token, 64, 95));
    }
}

static void read_userdata(Replay *replay, const Token *token) {
    UserdataType type = (UserdataType)token_bits(token, 8, 11);
    if (type == USERDATA_NAME || type == USERDATA_DELAYED_NAME) {
        name_resource(replay, token, type == USERDATA_DELAYED_NAME);
    } else if (type == USERDATA_CORRELATION) {
        correlate(replay, token);
    } else if (type == USERDATA_IMPLICIT || type == USERDATA_DELAYED_IMPLICIT) {
        bool delayed = type == USERDATA_DELAYED_IMPLICIT;
        size_t offset = delayed ? USERDATA_HEADER_SIZE : token->size - 4;
        Resource *resource = find_subject(replay, token, offset, delayed);
        if (resource) {
            resource->row.implicit = true;
        }
    }
}

static void apply(Replay *replay, const Token *token) {
    switch (token->type) {
    case TOKEN_ALLOCATE:
        allocate_address(replay, token);
        break;
    case TOKEN_FREE:
        free_address(replay, token_bits(token, 8, 55));
        break;
    case TOKEN_CREATE:
        create(replay, token);
        break;
    case TOKEN_DESTROY:
        destroy(replay, find_resource(replay, token_bits(token, 8, 39)));
        break;
    case TOKEN_BIND:
        bind_resource(replay, token);
        break;
    case TOKEN_MAP:
        note_mapping(replay, token);
        break;
    case TOKEN_USERDATA:
        read_userdata(replay, token);
        break;
    default:
        break;
    }
}

int64_t replay(Import *import, Tokens *tokens, Id device, const Id heaps[RMV_HEAP_COUNT]) {
    Replay state = {.import = import, .tokens = tokens, .device = device, .heaps = heaps};
    for (Token token; tokens_next(tokens, &token);) {
        state.now = larger(state.now, tokens_time(tokens, token.ticks));
        apply(&state, &token);
    }

    array_each (allocation, &state.live) {
        finish_allocation(&state, allocation, MISSING);
    }
    array_each (resource, &state.resources) {
        finish_binding(&state, resource, MISSING);
        trace_write(import->writer, &resource->row);
    }

    array_free(&state.live);
    array_free(&state.resources);
    map_free(&state.by_id);
    map_free(&state.by_correlation);
    map_free(&state.early_names);
    map_free(&state.written_states);
    return state.now;
}
