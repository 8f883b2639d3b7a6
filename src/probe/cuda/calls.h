// The program's CUDA calls, as CUPTI announces them.
//
// The runtime and the libraries all end up in the driver, so the few driver functions that matter
// are hooked and no others. DETAIL_DRAWS adds every runtime function, each of which then stands
// for the driver calls inside it.
#pragma once

#include "cupti/abi.h"
#include "wire/schema.h"

CuptiCallback on_cupti_callback;

// Turns on the callbacks that this run's detail needs.
void cuda_calls_start(void *subscriber);

// For hooks: the call that the thread is in, or 0.
Id current_cuda_call(void);
