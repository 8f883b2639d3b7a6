// Plays the loader, and a driver that reports a buffer's destruction only after it has given that
// buffer's handle to the next, as NVIDIA's may. Of buffers of 100, 200 and 300 bytes, the program
// keeps the last.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <dlfcn.h>
#include <stdlib.h>

typedef struct {
    void (*notify)(cl_mem buffer, void *user);
    void *user;
} Report;

static char the_device, the_context, the_buffer;
static Report newest;

static cl_context create_context(const cl_context_properties *properties, cl_device_type type,
                                 void (*notify)(const char *, const void *, size_t, void *),
                                 void *user, cl_int *status) {
    (void)properties, (void)type, (void)notify, (void)user;
    *status = CL_SUCCESS;
    return (cl_context)&the_context;
}

static cl_int list_devices(cl_context context, cl_context_info what, size_t room, void *answer,
                           size_t *size) {
    (void)context, (void)what, (void)room;
    *(void **)answer = &the_device;
    *size = sizeof(void *);
    return CL_SUCCESS;
}

// NOLINTNEXTLINE(readability-non-const-parameter)
static cl_int refuse(cl_device_id device, cl_uint what, size_t room, void *answer, size_t *size) {
    (void)device, (void)what, (void)room, (void)answer, (void)size;
    return CL_INVALID_VALUE;
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                            cl_int *status) {
    (void)context, (void)flags, (void)size, (void)host;
    *status = CL_SUCCESS;
    return (cl_mem)&the_buffer;
}

static cl_int set_report(cl_mem buffer, void (*notify)(cl_mem, void *), void *user) {
    (void)buffer;
    newest = (Report){notify, user};
    return CL_SUCCESS;
}

static cl_int release(cl_mem buffer) {
    (void)buffer;
    return CL_SUCCESS;
}

int main(void) {
    static const cl_icd_dispatch driver = {
        .clCreateContextFromType = create_context,
        .clGetContextInfo = list_devices,
        .clGetDeviceInfo = refuse,
        .clCreateBuffer = create_buffer,
        .clSetMemObjectDestructorCallback = set_report,
        .clReleaseMemObject = release,
    };
    __typeof__(clInitLayer) *init_layer = dlsym(RTLD_DEFAULT, "clInitLayer");
    const cl_icd_dispatch *layer;
    cl_uint count = sizeof driver / sizeof(void *);
    if (!init_layer || init_layer(count, &driver, &count, &layer) != CL_SUCCESS) {
        return EXIT_FAILURE;
    }

    cl_int status;
    cl_context context = layer->clCreateContextFromType(NULL, 0, NULL, NULL, &status);
    cl_mem buffer = layer->clCreateBuffer(context, 0, 100, NULL, &status);
    for (size_t size = 200; size <= 300; size += 100) {
        Report late = newest;
        layer->clReleaseMemObject(buffer);
        buffer = layer->clCreateBuffer(context, 0, size, NULL, &status);
        late.notify(buffer, late.user);
    }
    return EXIT_SUCCESS;
}
