// The file that a recording goes to. One that exists already is replaced only by output_commit().
#pragma once

#include "base/arena.h"
#include "base/error.h"

typedef struct {
    int descriptor;
    const char *path;        // as the user knows it
    const char *destination; // with links followed
    const char *draft;       // where the trace is until it is committed; else NULL
    bool created;            // nothing was at `path` before
} Output;

// Without a path, makes a new name from the program's and the time.
bool output_open(Output *output, Arena *arena, const char *path, const char *program, Error *error);

// As in "game-20250131-235959".
const char *output_timed_name(Arena *arena, const char *program);

// What the numbered files of a run begin with: the path without ".strobo", or else the program's
// name and the time. NULL if no file can be made there.
const char *output_stem(Arena *arena, const char *path, const char *program, Error *error);

// Makes the first of STEM-N.strobo that does not exist, for an N above `number`, which becomes N.
// Sets errno if it fails.
bool output_open_numbered(Output *output, Arena *arena, const char *stem, int *number);

// Puts the trace in the older file's place. If that fails, `path` becomes the draft's.
void output_commit(Output *output);

// Leaves things as they were before output_open().
void output_abandon(Output *output);

// For commands that must not write over what they read.
bool is_same_file(const char *path, const char *other_path);
