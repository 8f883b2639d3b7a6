#include "probe/opencl/context.h"

#include "probe/core/facts.h"
#include "probe/core/handles.h"
#include "probe/core/intern.h"
#include "probe/core/nesting.h"
#include "probe/core/stream.h"

#include <stdlib.h>

enum {
    MAX_DEVICES = 256
};

typedef void ContextNotify(const char *message, const void *details, size_t size, void *user);

static HandleMap contexts;

ClContext *cl_context_of(cl_context handle) {
    return handles_get_object(&contexts, KEY(handle));
}

Id cl_context_device(const ClContext *context, cl_device_id device) {
    for (size_t index = 0; index < context->device_count; index++) {
        if (context->devices[index].handle == device) {
            return context->devices[index].id;
        }
    }
    return context->devices[0].id;
}

void cl_context_hold(ClContext *context) {
    if (context) {
        context->references++;
    }
}

void cl_context_drop(ClContext *context) {
    if (context && --context->references == 0) {
        for (size_t index = 0; index < context->device_count; index++) {
            publish_retirement(context->devices[index].id);
        }
    }
}

static const char *type_name(cl_device_type type) {
    if (type & CL_DEVICE_TYPE_GPU) {
        return "GPU";
    }
    return type & CL_DEVICE_TYPE_CPU ? "CPU" : "ACCELERATOR";
}

static Id describe_device(cl_device_id device) {
    char name[256] = "";
    char driver[256] = "";
    char version[256] = "";
    cl_uint units;
    cl_device_type type;
    cl_next.clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL);
    cl_next.clGetDeviceInfo(device, CL_DRIVER_VERSION, sizeof driver, driver, NULL);
    cl_next.clGetDeviceInfo(device, CL_DEVICE_VERSION, sizeof version, version, NULL);

    Id id = publish_device((DeviceRow){
        .parent = enclosing_device(),
        .api = intern_text("opencl"),
        .name = intern_text(name),
        .driver = intern_text(driver),
    });
    publish_property(id, "api version", "%s", version);
    if (GET(clGetDeviceInfo, &units, device, CL_DEVICE_MAX_COMPUTE_UNITS)) {
        publish_property(id, "compute units", "%u", units);
    }
    if (GET(clGetDeviceInfo, &type, device, CL_DEVICE_TYPE)) {
        publish_property(id, "type", "%s", type_name(type));
    }
    return id;
}

static void describe(ClContext *context, const cl_device_id *devices) {
    for (size_t index = 0; index < context->device_count; index++) {
        context->devices[index] = (ContextDevice){devices[index], describe_device(devices[index])};
    }

    cl_ulong bytes;
    bool known = GET(clGetDeviceInfo, &bytes, devices[0], CL_DEVICE_GLOBAL_MEM_SIZE);
    Id first = context->devices[0].id;
    context->device_heap =
        publish_heap(first, intern_text("global memory"), known ? (int64_t)bytes : MISSING);
    context->host_heap = publish_heap(first, intern_text("host memory"), MISSING);
}

static cl_context adopt(cl_context handle) {
    cl_device_id devices[MAX_DEVICES];
    size_t size = 0;
    free(handles_take_object(&contexts, KEY(handle)));
    if (!handle ||
        cl_next.clGetContextInfo(handle, CL_CONTEXT_DEVICES, sizeof devices, devices, &size) !=
            CL_SUCCESS ||
        size < sizeof *devices) {
        return handle;
    }

    size_t count = size / sizeof *devices;
    ClContext *context = malloc(sizeof *context + count * sizeof *context->devices);
    if (!context || !handles_put_object(&contexts, KEY(handle), context)) {
        free(context);
        count_loss(LOSS_NO_MEMORY, 1);
        return handle;
    }

    context->references = 1;
    context->device_count = count;
    describe(context, devices);
    return handle;
}

static cl_context create(const cl_context_properties *properties, cl_uint count,
                         const cl_device_id *devices, ContextNotify *notify, void *user,
                         cl_int *status) {
    return adopt(cl_next.clCreateContext(properties, count, devices, notify, user, status));
}

static cl_context create_from_type(const cl_context_properties *properties, cl_device_type type,
                                   ContextNotify *notify, void *user, cl_int *status) {
    return adopt(cl_next.clCreateContextFromType(properties, type, notify, user, status));
}

static cl_int retain(cl_context handle) {
    cl_context_hold(cl_context_of(handle));
    return cl_next.clRetainContext(handle);
}

static cl_int release(cl_context handle) {
    cl_context_drop(cl_context_of(handle));
    return cl_next.clReleaseContext(handle);
}

void hook_cl_contexts(cl_icd_dispatch *table) {
    table->clCreateContext = create;
    table->clCreateContextFromType = create_from_type;
    table->clRetainContext = retain;
    table->clReleaseContext = release;
}
