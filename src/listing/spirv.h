// What a SPIR-V module says about itself, and its listings. Results lie in the arena.
#pragma once

#include "base/error.h"
#include "listing/listing.h"
#include "spirv/module.h"

// The OpEntryPoint of that name in a stage such as "closest_hit", or NULL.
const Instruction *spirv_entry_point(const Module *module, const char *stage, const char *name);

// Without the mangled parameters; NULL if it has no name.
const char *spirv_function_name(Arena *arena, const Module *module, uint32_t id);

bool spirv_has_ray_queries(const Module *module);

// The value that a pipeline gave the specialisation constant with that number, or else `usual`.
typedef int64_t Specialise(const void *context, uint32_t number, int64_t usual);

// The invocations in a workgroup of the entry point; 0 if it has none, or they are computed.
int64_t spirv_group_size(const Module *module, const Instruction *entry_point,
                         Specialise *specialise, const void *context);

typedef struct {
    const char *name;
    const char *text;
} EmbeddedSource;

typedef Array(EmbeddedSource) EmbeddedSources;

// The files whose text the module carries, in OpSource or in NonSemantic debug information.
EmbeddedSources spirv_sources(Arena *arena, const Module *module);

// As spirv-as reads it back. NULL if SPIRV-Tools cannot read the module.
const char *spirv_disassemble(Arena *arena, const Module *module, Error *error);

// One line for each instruction.
bool list_spirv_assembly(Arena *arena, const Module *module, Listing *listing, Error *error);

// GLSL by SPIRV-Cross. Each statement is anchored to about the instructions that it came from.
bool list_decompiled_glsl(Arena *arena, Module *module, const Instruction *entry_point,
                          Listing *listing, Error *error);
