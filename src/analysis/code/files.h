// A shader's code as files, under the names that offline compilers and analysers expect.
#pragma once

#include "analysis/code/documents.h"

typedef struct {
    const char *name;  // a plain file name, unlike the others'
    const void *bytes; // NULL for one that a tool failed to make
    size_t size;
    Error obstacle; // why it failed
} CodeFile;

typedef Array(CodeFile) CodeFiles;

// For code that is not absent. The caller frees the array, which must not outlive the code.
CodeFiles files_of_code(ShaderCode *code);
