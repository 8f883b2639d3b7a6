// The probe as a layer of the OpenCL loader.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>
#include <stdbool.h>
#include <stdint.h>

// The layer or driver beneath ours. Filled in before any hook runs, and only read after that.
extern cl_icd_dispatch cl_next;

// Each puts one file's hooks into the table that the loader calls.
void hook_cl_contexts(cl_icd_dispatch *table);
void hook_cl_queues(cl_icd_dispatch *table);
void hook_cl_programs(cl_icd_dispatch *table);
void hook_cl_memory(cl_icd_dispatch *table);
void hook_cl_images(cl_icd_dispatch *table);
void hook_cl_kernels(cl_icd_dispatch *table);
void hook_cl_transfers(cl_icd_dispatch *table);
void hook_cl_maps(cl_icd_dispatch *table);
void hook_cl_waits(cl_icd_dispatch *table);

#define KEY(handle) ((uintptr_t)(handle))

// Asks for a value of fixed size, as in GET(clGetDeviceInfo, &bytes, device, CL_DEVICE_...).
#define GET(function, value, ...) \
    (cl_next.function(__VA_ARGS__, sizeof *(value), value, NULL) == CL_SUCCESS)

// Answers one of the program's or the loader's questions, by the rules of every clGet...Info.
cl_int cl_answer(const void *value, size_t size, size_t room, void *answer, size_t *answer_size);
