// Turns the addresses of call stacks into frames of source code. One thread at a time.
#pragma once

#include "base/map.h"
#include "record/symbols_file.h"

// A module as a process reported it.
typedef struct {
    ModuleRecord *record; // with its path terminated
    int descriptor;       // of the file at that path when it was reported, or -1
} ReportedModule;

typedef struct {
    Id stack;
    int64_t depth;
    SourcePlace place;
    const char *module;
    const char *build_id; // may be NULL
    uint64_t address;
    bool internal;
} ResolvedFrame;

typedef Array(ResolvedFrame) ResolvedFrames;

typedef struct KnownModule KnownModule;

// Zero is a new resolver. The texts of its frames live until it is freed.
typedef struct {
    Arena arena;
    Array(KnownModule *) modules;
    Map modules_by_key;
    Map modules_by_content; // so that processes share what is read from a file
    SourcePlaces places;
} Resolver;

// Takes over the descriptor.
void resolver_add_module(Resolver *resolver, const ReportedModule *reported);

void resolver_add_frames(Resolver *resolver, Id stack, const CallSite *sites, size_t count,
                         ResolvedFrames *frames);

void resolver_free(Resolver *resolver);
