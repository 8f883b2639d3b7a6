// Programs, which are the trace's pipelines: each link makes one. For the thread on which the
// context is current.
//
// Whether a link worked is not asked before the program is used, since that would wait for a
// driver that links in parallel.
#pragma once

#include "probe/gl/context.h"

enum {
    MAX_SHADERS = 32
};

// What a program is being made of.
typedef struct {
    struct {
        GLenum stage; // 0 for a whole program's binary
        uint64_t hash;
    } shaders[MAX_SHADERS];
    int count;
    int64_t compile_ns;
} Linkage;

// Ends the call that begin_call() began.
void end_compile(Context *context, GLuint shader);

void load_shaders(Context *context, GLsizei count, const GLuint *shaders, const void *binary,
                  GLsizei size);

// From attached shaders, from a binary and from source. end_link() follows each.
Linkage begin_link(Context *context, const char *command, GLuint program);
Linkage begin_load(Context *context, const char *command, const void *binary, GLsizei size);
Linkage begin_build(Context *context, const char *command, GLenum stage, GLsizei count,
                    const char *const *strings);
void end_link(Context *context, GLuint program, const Linkage *linkage);

void delete_program(Context *context, GLuint program);

void use_program(Context *context, GLuint program);
void bind_program_pipeline(Context *context, GLuint pipeline);
void use_program_stages(Context *context, GLuint pipeline, GLbitfield stages, GLuint program);
