// The entry points that the OpenCL loader calls, from OPENCL_LAYERS.
#include "probe/opencl/layer.h"

#include "base/range.h"
#include "probe/core/stream.h"

#include <CL/cl_layer.h>
#include <dlfcn.h>

#define EXPORTED __attribute__((visibility("default")))

cl_icd_dispatch cl_next;

cl_int cl_answer(const void *value, size_t size, size_t room, void *answer, size_t *answer_size) {
    if (answer && room < size) {
        return CL_INVALID_VALUE;
    }
    if (answer && size) {
        memcpy(answer, value, size);
    }
    if (answer_size) {
        *answer_size = size;
    }
    return CL_SUCCESS;
}

EXPORTED cl_int clGetLayerInfo(cl_layer_info what, size_t room, void *answer, size_t *answer_size) {
    static const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    static const char name[] = "Strobo";

    switch (what) {
    case CL_LAYER_API_VERSION:
        return cl_answer(&version, sizeof version, room, answer, answer_size);
    case CL_LAYER_NAME:
        return cl_answer(name, sizeof name, room, answer, answer_size);
    default:
        return CL_INVALID_VALUE;
    }
}

// The worker may still have events to ask about when the program closes the loader.
static void pin_loader(void) {
    Dl_info library;
    if (dladdr((void *)cl_next.clGetEventInfo, &library)) {
        dlopen(library.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_NODELETE);
    }
}

static void add_hooks(cl_icd_dispatch *table) {
    hook_cl_contexts(table);
    hook_cl_queues(table);
    hook_cl_programs(table);
    hook_cl_memory(table);
    hook_cl_images(table);
    hook_cl_kernels(table);
    hook_cl_transfers(table);
    hook_cl_maps(table);
    hook_cl_waits(table);
}

// A second call means that we are listed twice, and would end up calling ourselves.
EXPORTED cl_int clInitLayer(cl_uint count, const cl_icd_dispatch *beneath, cl_uint *our_count,
                            const cl_icd_dispatch **our_table) {
    static cl_icd_dispatch table;
    if (!beneath || !our_count || !our_table || cl_next.clGetPlatformIDs) {
        return CL_INVALID_VALUE;
    }

    *our_count = (cl_uint)smaller(count, sizeof table / sizeof(void *));
    *our_table = &table;
    memcpy(&cl_next, beneath, *our_count * sizeof(void *));
    table = cl_next;

    if (stream_open()) {
        pin_loader();
        add_hooks(&table);
    }
    return CL_SUCCESS;
}
