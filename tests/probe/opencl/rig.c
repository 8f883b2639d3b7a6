#include "rig.h"

#include <stdio.h>
#include <stdlib.h>

static const char *source =
    "kernel void idle(global float *values, int rounds) {}\n"
    "kernel void staged(global float *values, int rounds, local float *stage) {\n"
    "    stage[get_local_id(0)] = rounds;\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    values[get_global_id(0)] = stage[0];\n"
    "}\n"
    "#define COST(n) kernel void cost##n(global float *values, int rounds) { \\\n"
    "    float sum = values[get_global_id(0)]; \\\n"
    "    for (int round = 0; round < n * rounds; round++) sum = sum * 0.999f + 1; \\\n"
    "    values[get_global_id(0)] = sum; }\n"
    "COST(1) COST(2) COST(4) COST(8)\n";

void rig_check(cl_int status, const char *what) {
    if (status != CL_SUCCESS) {
        fprintf(stderr, "%s gave %d\n", what, status);
        exit(1);
    }
}

Rig rig_open(void) {
    Rig rig;
    cl_platform_id platform;
    cl_device_type type;
    CHECK(clGetPlatformIDs(1, &platform, NULL));
    CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &rig.device, NULL));
    CHECK(clGetDeviceInfo(rig.device, CL_DEVICE_TYPE, sizeof type, &type, NULL));
    rig.width = type & CL_DEVICE_TYPE_GPU ? RIG_ITEMS : RIG_GROUP;

    rig.context = clCreateContext(NULL, 1, &rig.device, NULL, NULL, NULL);
    rig.queue = clCreateCommandQueueWithProperties(rig.context, rig.device, NULL, NULL);
    rig.program = clCreateProgramWithSource(rig.context, 1, &source, NULL, NULL);
    CHECK(clBuildProgram(rig.program, 0, NULL, NULL, NULL, NULL));

    static float zeros[RIG_ITEMS];
    rig.values = clCreateBuffer(rig.context, CL_MEM_COPY_HOST_PTR, sizeof zeros, zeros, NULL);
    return rig;
}

void rig_close(Rig *rig) {
    CHECK(clFinish(rig->queue));
    CHECK(clReleaseMemObject(rig->values));
    CHECK(clReleaseProgram(rig->program));
    CHECK(clReleaseCommandQueue(rig->queue));
    CHECK(clReleaseContext(rig->context));
}

cl_kernel rig_kernel(const Rig *rig, const char *name, cl_int rounds) {
    cl_kernel kernel = clCreateKernel(rig->program, name, NULL);
    CHECK(clSetKernelArg(kernel, 0, sizeof rig->values, &rig->values));
    CHECK(clSetKernelArg(kernel, 1, sizeof rounds, &rounds));
    return kernel;
}

void rig_run(cl_command_queue queue, cl_kernel kernel, size_t items, cl_event *event) {
    size_t group = RIG_GROUP;
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &group, 0, NULL, event));
}

void rig_run_costs(const Rig *rig) {
    static const char *const names[] = {"cost1", "cost2", "cost4", "cost8"};
    for (int index = 0; index < 4 * 30; index++) {
        cl_int rounds = rig->width == RIG_ITEMS ? 20000 : 2000;
        cl_kernel kernel = rig_kernel(rig, names[index % 4], rounds);
        rig_run(rig->queue, kernel, rig->width, NULL);
        CHECK(clReleaseKernel(kernel));
    }
    CHECK(clFinish(rig->queue));
}

void rig_leak(const Rig *rig) {
    for (size_t index = 0; index < 20; index++) {
        size_t size = index == 9 ? 123456 : 4096;
        cl_mem buffer = clCreateBuffer(rig->context, CL_MEM_READ_WRITE, size, NULL, NULL);
        CHECK(clEnqueueCopyBuffer(rig->queue, rig->values, buffer, 0, 0, size, 0, NULL, NULL));
        CHECK(clFinish(rig->queue));
        if (index != 9) {
            CHECK(clReleaseMemObject(buffer));
        }
    }
}
