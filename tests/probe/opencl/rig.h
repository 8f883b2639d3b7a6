// What OpenCL test and benchmark programs share: the first device, a queue and a few kernels.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>

// Ends the program unless the status is a success.
#define CHECK(status) rig_check(status, #status)
void rig_check(cl_int status, const char *what);

typedef struct {
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    cl_program program;
    cl_mem values; // RIG_ITEMS floats
    size_t width;  // how many work items keep the device busy
} Rig;

enum {
    RIG_ITEMS = 1 << 18,
    RIG_GROUP = 64,
};

Rig rig_open(void);
void rig_close(Rig *rig);

// The kernels are idle, staged, and cost1, cost2, cost4 and cost8, which loop that many times
// `rounds`. The rig owns none of them.
cl_kernel rig_kernel(const Rig *rig, const char *name, cl_int rounds);

void rig_run(cl_command_queue queue, cl_kernel kernel, size_t items, cl_event *event);

// Runs the four cost kernels in turn, many times.
void rig_run_costs(const Rig *rig);

// Makes and uses twenty buffers, and releases all but one of 123,456 bytes.
void rig_leak(const Rig *rig);
