#include "record/cpu/namer.h"

#include "base/clock.h"
#include "base/hash.h"
#include "record/symbols_owner.h"

#include <fcntl.h>
#include <stdatomic.h>

#define POLL_PERIOD (10 * MILLISECOND)

struct Namer {
    pthread_t thread;
    atomic_bool stopping;
    Handover *input;
    Handover *output;

    Arena arena;
    Array(SymbolFile *) symbol_files;
    Map places_of_files; // in `symbol_files`, plus one, by CodeFile
    Map functions;       // by file and name
    Map chains;          // by site: its functions, innermost first, ending with NULL
};

static SymbolFile *symbols_of(Namer *namer, const CodeFile *file) {
    uint64_t place = map_get(&namer->places_of_files, (uintptr_t)file);
    if (!place) {
        int descriptor = file->descriptor < 0 ? -1 : fcntl(file->descriptor, F_DUPFD_CLOEXEC, 0);
        array_add(&namer->symbol_files,
                  descriptor < 0 ? NULL : symbol_file_open(descriptor, file->path, NULL));
        place = namer->symbol_files.count;
        map_put(&namer->places_of_files, (uintptr_t)file, place);
    }
    return namer->symbol_files.items[place - 1];
}

static const Function *function_at(Namer *namer, const CodeFile *file, const SourcePlace *place) {
    const char *name = place->function ? place->function : "";
    uint64_t key = hash_add((uintptr_t)file, name, strlen(name));
    Function *function = (Function *)(uintptr_t)map_get(&namer->functions, key);
    if (!function) {
        function = arena_new(&namer->arena, Function, 1);
        *function = (Function){
            .name = place->function,
            .module = file->path,
            .file = place->file,
            .internal = is_system(file->path) || is_internal(file->path, place),
        };
        map_put(&namer->functions, key, (uintptr_t)function);
    }
    return function;
}

static const Function **resolve(Namer *namer, CodeSite site) {
    SourcePlaces places = {0};
    SymbolFile *symbols = symbols_of(namer, site.file);
    if (symbols) {
        symbol_file_resolve(symbols, site.address, &namer->arena, &places);
    } else {
        array_add(&places, (SourcePlace){0});
    }

    const Function **chain = arena_allocate(&namer->arena, places.count + 1, sizeof(Function *));
    for (size_t index = 0; index < places.count; index++) {
        chain[index] = function_at(namer, site.file, &places.items[index]);
    }
    array_free(&places);
    return chain;
}

static const Function **chain_at(Namer *namer, CodeSite site) {
    uint64_t key = hash_add_number((uintptr_t)site.file, site.address);
    const Function **chain = (const Function **)(uintptr_t)map_get(&namer->chains, key);
    if (!chain) {
        chain = resolve(namer, site);
        map_put(&namer->chains, key, (uintptr_t)chain);
    }
    return chain;
}

// Nameless functions of one file cannot be told apart, and so count as one.
static void name(Namer *namer, Observation *observation) {
    const Function *last = NULL;
    array_each (site, &observation->sites) {
        for (const Function **next = chain_at(namer, *site); *next; last = *next++) {
            if ((*next)->name || *next != last) {
                array_add(&observation->functions, *next);
            }
        }

        // What called main() is the same for every program.
        if (last && last->name && strcmp(last->name, "main") == 0) {
            break;
        }
    }
    array_free(&observation->sites);
}

static void *work(void *context) {
    Namer *namer = context;
    for (bool is_last = false; !is_last; clock_sleep(is_last ? 0 : POLL_PERIOD)) {
        is_last = namer->stopping;
        Observations batch = take_over(namer->input);
        array_each (observation, &batch) {
            name(namer, observation);
        }
        hand_over(namer->output, &batch);
        array_free(&batch);
    }
    return NULL;
}

Namer *namer_start(Handover *input, Handover *output) {
    Namer *namer = allocate(1, sizeof *namer);
    namer->input = input;
    namer->output = output;
    if (pthread_create(&namer->thread, NULL, work, namer) != 0) {
        out_of_memory();
    }
    return namer;
}

void namer_stop(Namer *namer) {
    namer->stopping = true;
    pthread_join(namer->thread, NULL);
}

void namer_free(Namer *namer) {
    array_each (file, &namer->symbol_files) {
        symbol_file_close(*file);
    }
    array_free(&namer->symbol_files);
    map_free(&namer->places_of_files);
    map_free(&namer->functions);
    map_free(&namer->chains);
    arena_free(&namer->arena);
    free(namer);
}
