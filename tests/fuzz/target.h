// What the fuzz targets share. Each is linked with libFuzzer, or else with mutate.c.
#pragma once

#include "model/model.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

// An empty file in memory, and a path that opens it again.
typedef struct {
    int descriptor;
    char path[32];
} MemoryFile;

MemoryFile memory_file(const void *bytes, size_t size);

// Prints one view or export of the model, chosen by a number, to nowhere; then closes the model.
void exercise(Model *model, uint64_t choice);
