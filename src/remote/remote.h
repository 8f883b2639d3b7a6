// Records a program on another machine, through ssh and the Strobo that is installed there.
#pragma once

#include "record/output.h"
#include "record/record.h"

typedef struct {
    const char *host;   // as ssh takes it
    const char *strobo; // the command there
    char **options;     // for its `record`, ending with NULL

    // If not NULL, is called once the trace can be read and `control_path` takes requests. False
    // ends the program.
    bool (*on_start)(void *context, const Output *trace, const char *control_path, Error *error);
    void *context;
} Remote;

// As record(), with the program's input, output and signals passed on. Files arrive while they are
// written. Of `options`, only the program and what concerns the output and the user are read.
RecordResult record_remotely(Arena *arena, const RecordOptions *options, const Remote *remote,
                             Error *error);
