// Finds a thread's callers in a copy of the top of its stack, by each file's .eh_frame, so that
// programs need no frame pointers. One thread at a time.
#pragma once

#include "record/cpu/code.h"

enum {
    COPIED_STACK_SIZE = 16 << 10
};

typedef struct {
    uint64_t address;
    uint64_t stack_pointer;
    uint64_t frame_pointer;
    uint64_t link; // 0 where there is no such register
    size_t word_size;
    const unsigned char *stack; // from the stack pointer up
    size_t stack_size;
} StoppedThread;

typedef Array(CodeSite) CodeSites;

// Innermost first. The caller frees them.
CodeSites unwind(const CodeMap *map, const StoppedThread *thread);

// The same for a thread that is asleep in the kernel, which is not disturbed. Empty if it is awake,
// or if this process may not look.
CodeSites unwind_sleeper(const CodeMap *map, pid_t tid);
