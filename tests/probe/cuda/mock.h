// Stand-ins for CUPTI, the CUDA driver and NVTX, which a test program drives by hand.
//
// MOCK_CUPTI_VERSION, MOCK_CUPTI_SUBSCRIBE (a result) and MOCK_CUPTI_DROPPED (a count, or -1 to
// fail) change what CUPTI answers.
#pragma once

#include "cupti/abi.h"
#include "probe/cuda/nvtx_abi.h"

enum {
    MOCK_CONTEXT = 3,
};

int cuInit(unsigned flags);

typedef struct {
    CallbackDomain domain;
    uint32_t function;
    ApiCall data;
} MockCall;

// Functions whose names begin with `cuda` are the runtime's.
MockCall mock_enter(const char *function, const void *parameters);
void mock_exit(MockCall *call, int result);

static inline void mock_call(const char *function, const void *parameters, int result) {
    MockCall call = mock_enter(function, parameters);
    mock_exit(&call, result);
}

// The time on the clock that the client chose.
uint64_t mock_time(void);

// Dropped unless the record's kind is enabled.
void mock_report(const void *record, size_t size);

bool mock_is_enabled(ActivityKind kind);

// `change` begins with room for the context.
void mock_change_resource(uint32_t id, void *change);
void mock_destroy_context(void);

// Another client takes the records from now on.
void mock_take_over(void);

// The function that the tool installed, or NULL. Loads the tool on first use.
NvtxFunction mock_nvtx(uint32_t module, uint32_t function);

// The scenarios about memory.
void allocate_every_way(void);
void leak_one_buffer(void);
