// The little of NVTX's interface for tools that the probe uses. tests/probe/cuda/abi_check.c
// compares it with NVTX's headers.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef void (*NvtxFunction)(void);

// Each copy of NVTX in a process has its own tables, which point at its function pointers.
typedef struct {
    size_t size;
    int (*get_table)(uint32_t module, NvtxFunction ***table, unsigned *count);
} NvtxModules;

typedef const void *NvtxExports(uint32_t which);

enum {
    EXPORT_MODULES = 1,
    MODULE_CORE = 1,
    MODULE_DOMAINS = 5,
};

enum {
    CORE_MARK = 1,
    CORE_MARK_TEXT,
    CORE_MARK_WIDE,
    CORE_START,
    CORE_START_TEXT,
    CORE_START_WIDE,
    CORE_END,
    CORE_PUSH,
    CORE_PUSH_TEXT,
    CORE_PUSH_WIDE,
    CORE_POP,
};

enum {
    DOMAINS_MARK = 1,
    DOMAINS_START,
    DOMAINS_END,
    DOMAINS_PUSH,
    DOMAINS_POP,
    DOMAINS_REGISTER_TEXT = 10,
    DOMAINS_REGISTER_WIDE,
    DOMAINS_CREATE_TEXT,
    DOMAINS_CREATE_WIDE,
};

enum {
    MESSAGE_TEXT = 1,
    MESSAGE_WIDE,
    MESSAGE_REGISTERED,
};

typedef struct {
    uint16_t version;
    uint16_t size;
    uint32_t category;
    uint32_t colour[2];
    uint32_t payload_type;
    uint32_t reserved;
    uint64_t payload;
    int32_t message_type;
    const void *message;
} NvtxAttributes;
