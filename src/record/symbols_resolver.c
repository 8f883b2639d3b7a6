#include "record/symbols_resolver.h"

#include "base/hash.h"
#include "record/symbols_owner.h"

#include <stdio.h>
#include <unistd.h>

struct KnownModule {
    const char *path;
    const char *build_id;
    bool left_out;
    SymbolFile *file; // NULL if it is gone, or is another build
    Map resolved;     // by address + 1: the first of its places, times 2^8, plus their count
};

enum {
    COUNT_BITS = 8
};

static const char *hexadecimal(Arena *arena, const unsigned char *bytes, size_t size) {
    char *text = arena_new(arena, char, 2 * size + 1);
    for (size_t index = 0; index < size; index++) {
        snprintf(text + 2 * index, 3, "%02x", bytes[index]);
    }
    return size ? text : NULL;
}

static KnownModule *open_module(Resolver *resolver, const ReportedModule *reported) {
    const ModuleRecord *record = reported->record;
    KnownModule *module = arena_new(&resolver->arena, KnownModule, 1);
    module->path = arena_copy(&resolver->arena, record->path, strlen(record->path));
    module->build_id = hexadecimal(&resolver->arena, record->build_id, record->build_id_size);
    module->left_out = record->is_probe || is_loader(module->path);
    if (reported->descriptor >= 0) {
        module->file = symbol_file_open(reported->descriptor, module->path, record);
    }
    array_add(&resolver->modules, module);
    return module;
}

void resolver_add_module(Resolver *resolver, const ReportedModule *reported) {
    const ModuleRecord *record = reported->record;
    uint64_t content = hash_add(hash_bytes(record->path, strlen(record->path)), record->build_id,
                                record->build_id_size);
    uint64_t module = map_get(&resolver->modules_by_content, content);

    if (!module) {
        module = (uintptr_t)open_module(resolver, reported);
        map_put(&resolver->modules_by_content, content, module);
    } else if (reported->descriptor >= 0) {
        close(reported->descriptor);
    }
    map_put(&resolver->modules_by_key, record->key, module);
}

// Valid until the next call.
static const SourcePlace *places_at(Resolver *resolver, KnownModule *module, uint64_t address,
                                    size_t *count) {
    uint64_t known = map_get(&module->resolved, address + 1);
    if (!known) {
        size_t first = resolver->places.count;
        if (module->file) {
            symbol_file_resolve(module->file, address, &resolver->arena, &resolver->places);
        } else {
            array_add(&resolver->places, (SourcePlace){0});
        }
        known = (uint64_t)first << COUNT_BITS | (resolver->places.count - first);
        map_put(&module->resolved, address + 1, known);
    }

    *count = (size_t)(known % (1 << COUNT_BITS));
    return resolver->places.items + (known >> COUNT_BITS);
}

void resolver_add_frames(Resolver *resolver, Id stack, const CallSite *sites, size_t count,
                         ResolvedFrames *frames) {
    int64_t depth = 0;
    for (const CallSite *site = sites; site < sites + count; site++) {
        KnownModule *module = (void *)(uintptr_t)map_get(&resolver->modules_by_key, site->module);
        if (!module || module->left_out) {
            continue;
        }

        size_t place_count;
        const SourcePlace *places = places_at(resolver, module, site->address, &place_count);
        for (const SourcePlace *place = places; place < places + place_count; place++) {
            array_add(frames, (ResolvedFrame){
                                  .stack = stack,
                                  .depth = depth++,
                                  .place = *place,
                                  .module = module->path,
                                  .build_id = module->build_id,
                                  .address = site->address,
                                  .internal = is_internal(module->path, place),
                              });

            // What called main() is the same for every program.
            if (place->function && strcmp(place->function, "main") == 0) {
                return;
            }
        }
    }
}

void resolver_free(Resolver *resolver) {
    array_each (module, &resolver->modules) {
        symbol_file_close((*module)->file);
        map_free(&(*module)->resolved);
    }
    array_free(&resolver->modules);
    array_free(&resolver->places);
    map_free(&resolver->modules_by_key);
    map_free(&resolver->modules_by_content);
    arena_free(&resolver->arena);
}
