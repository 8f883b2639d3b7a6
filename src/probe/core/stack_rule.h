// How to get from an x86-64 frame to its caller's, as the module's .eh_frame says. Compilers write
// that section with or without frame pointers, and stripping keeps it. Safe from any thread.
#pragma once

#include <stdint.h>

typedef enum {
    RULE_TOO_HARD, // it takes a DWARF expression, or another register
    RULE_NO_CALLER,
    RULE_FROM_RSP,
    RULE_FROM_RBP,
} RuleKind;

// The caller's rsp is the frame's `offset` from its rsp or rbp, and the return address lies just
// below that.
typedef struct {
    int32_t offset;
    int16_t saved_rbp; // from the caller's rsp; 0 if rbp still holds the caller's value
    uint16_t kind;
} FrameRule;

FrameRule frame_rule_at(uintptr_t address);
