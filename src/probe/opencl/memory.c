#include "probe/opencl/memory.h"

#include "base/array.h"
#include "probe/core/handles.h"
#include "probe/core/stream.h"
#include "probe/opencl/context.h"
#include "probe/opencl/enqueue.h"
#include "probe/opencl/pending.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_PAIRS = 8
};

typedef struct {
    Backed backed;
    ClContext *context;
    const void *parent;
    _Atomic int references; // the program's, and one for each view
} Object;

typedef void SharedFree(cl_command_queue queue, cl_uint count, void *pointers[], void *user);

static HandleMap objects;

// Objects that the program has let go of, and that the driver is yet to destroy.
static Array(const void *) released;
static pthread_mutex_t released_lock = PTHREAD_MUTEX_INITIALIZER;

Backed cl_memory_of(const void *key) {
    const Object *object = handles_get_object(&objects, KEY(key));
    return object ? object->backed : (Backed){0};
}

static Text flag_text(cl_mem_flags flags) {
    static const char *const names[] = {
        "READ_WRITE",
        "WRITE_ONLY",
        "READ_ONLY",
        "USE_HOST_PTR",
        "ALLOC_HOST_PTR",
        "COPY_HOST_PTR",
        NULL,
        "HOST_WRITE_ONLY",
        "HOST_READ_ONLY",
        "HOST_NO_ACCESS",
        "SVM_FINE_GRAIN_BUFFER",
        "SVM_ATOMICS",
    };

    char text[256] = "";
    size_t length = 0;
    for (size_t bit = 0; bit < COUNT_OF(names); bit++) {
        if (flags >> bit & 1 && names[bit]) {
            length += (size_t)snprintf(text + length, sizeof text - length, "%s%s",
                                       length ? "|" : "", names[bit]);
        }
    }
    return intern_text(text);
}

static void complete(MemoryRequest *request, const ClContext *context) {
    StatePair pairs[MAX_PAIRS] = {{"flags", flag_text(request->flags)}};
    for (size_t index = 0; index < request->pair_count; index++) {
        pairs[index + 1] = request->pairs[index];
    }

    bool on_host = request->flags & (CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR);
    request->info.device = context->devices[0].id;
    request->info.heap = on_host ? context->host_heap : context->device_heap;
    request->info.imported = request->flags & CL_MEM_USE_HOST_PTR;
    request->info.state = intern_pairs(pairs, request->pair_count + 1);
}

static void hold(const void *key) {
    Object *object = key ? handles_get_object(&objects, KEY(key)) : NULL;
    if (object) {
        object->references++;
    }
}

static void let_go(const void *key) {
    Object *object = key ? handles_get_object(&objects, KEY(key)) : NULL;
    if (object && --object->references == 0) {
        pthread_mutex_lock(&released_lock);
        count_loss(LOSS_NO_MEMORY, !array_try_add(&released, key));
        pthread_mutex_unlock(&released_lock);
    }
}

// Takes that one off the list, or with NULL any; returns what it took, or NULL.
static const void *take_released(const void *key) {
    const void *taken = NULL;
    pthread_mutex_lock(&released_lock);
    for (size_t index = released.count; !taken && index-- > 0;) {
        if (!key || released.items[index] == key) {
            taken = released.items[index];
            released.items[index] = released.items[--released.count];
        }
    }
    pthread_mutex_unlock(&released_lock);
    return taken;
}

// With no key, the request failed for lack of memory.
static void record(const void *key, MemoryRequest *request) {
    ClContext *context = cl_context_of(request->context);
    if (!context) {
        return;
    }

    complete(request, context);
    if (!key) {
        publish_memory_action(request->info.heap, "failed", request->info.size);
        return;
    }

    Object object = {backed_create(&request->info), context, request->parent, 1};
    hold(request->parent);
    cl_context_hold(context);
    free(handles_take_object(&objects, KEY(key)));
    if (!handles_put_copy(&objects, KEY(key), &object, sizeof object)) {
        count_loss(LOSS_LIFETIME, 1);
    }
}

static void forget(const void *key) {
    Object *object = handles_take_object(&objects, KEY(key));
    if (object) {
        backed_destroy(object->backed);
        let_go(object->parent);
        cl_context_drop(object->context);
        free(object);
    }
}

// Commands and views keep an object alive past the program's last release.
static void on_destruction(cl_mem handle, void *user) {
    (void)user;
    take_released(handle);
    forget(handle);
}

void cl_memory_finish(void) {
    for (const void *key; (key = take_released(NULL));) {
        forget(key);
    }
}

static cl_int retain_memory(cl_mem handle) {
    hold(handle);
    return cl_next.clRetainMemObject(handle);
}

// An event of ours may keep its command's memory alive, so the finished ones go first.
static cl_int release_memory(cl_mem handle) {
    pending_read_finished();
    let_go(handle);
    return cl_next.clReleaseMemObject(handle);
}

static bool is_lack_of_memory(cl_int status) {
    return status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_RESOURCES ||
           status == CL_OUT_OF_HOST_MEMORY || status == CL_INVALID_BUFFER_SIZE;
}

cl_mem cl_memory_made(cl_mem made, cl_int status, cl_int *program_status, MemoryRequest *request) {
    size_t size;
    if (made && !request->info.size && GET(clGetMemObjectInfo, &size, made, CL_MEM_SIZE)) {
        request->info.size = (int64_t)size;
    }

    if (made ? cl_next.clSetMemObjectDestructorCallback(made, on_destruction, NULL) == CL_SUCCESS
             : request->info.size && is_lack_of_memory(status)) {
        record(made, request);
    }
    if (program_status) {
        *program_status = status;
    }
    return made;
}

static MemoryRequest buffer_request(cl_context context, cl_mem_flags flags, size_t size) {
    return (MemoryRequest){context, flags, .info = {.kind = "buffer", .size = (int64_t)size}};
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                            cl_int *program_status) {
    cl_int status;
    cl_mem made = cl_next.clCreateBuffer(context, flags, size, host, &status);
    MemoryRequest request = buffer_request(context, flags, size);
    return cl_memory_made(made, status, program_status, &request);
}

static cl_mem create_buffer_with(cl_context context, const cl_mem_properties *properties,
                                 cl_mem_flags flags, size_t size, void *host,
                                 cl_int *program_status) {
    cl_int status;
    cl_mem made =
        cl_next.clCreateBufferWithProperties(context, properties, flags, size, host, &status);
    MemoryRequest request = buffer_request(context, flags, size);
    return cl_memory_made(made, status, program_status, &request);
}

static cl_mem create_sub_buffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                                const void *region, cl_int *program_status) {
    cl_int status;
    cl_mem made = cl_next.clCreateSubBuffer(parent, flags, type, region, &status);

    MemoryRequest request = buffer_request(NULL, flags, 0);
    size_t offset;
    request.parent = parent;
    request.info.parent = cl_memory_of(parent).resource;
    if (made && request.info.parent && GET(clGetMemObjectInfo, &offset, made, CL_MEM_OFFSET) &&
        GET(clGetMemObjectInfo, &request.context, made, CL_MEM_CONTEXT)) {
        request.info.offset = (int64_t)offset;
    }
    return cl_memory_made(made, status, program_status, &request);
}

static void *allocate_shared(cl_context context, cl_svm_mem_flags flags, size_t size,
                             cl_uint alignment) {
    void *pointer = cl_next.clSVMAlloc(context, flags, size, alignment);
    MemoryRequest request = buffer_request(context, flags, size);
    request.pairs = &(StatePair){"shared virtual memory", intern_text("yes")};
    request.pair_count = 1;
    if (size) {
        record(pointer, &request);
    }
    return pointer;
}

static void free_shared(cl_context context, void *pointer) {
    forget(pointer);
    cl_next.clSVMFree(context, pointer);
}

// A program that gives a function of its own frees the memory there.
static cl_int free_shared_later(cl_command_queue queue, cl_uint count, void *pointers[],
                                SharedFree *function, void *user, WAIT_LIST) {
    for (cl_uint index = 0; pointers && !function && index < count; index++) {
        forget(pointers[index]);
    }
    return cl_next.clEnqueueSVMFree(queue, count, pointers, function, user, wait_count, waits,
                                    event);
}

void hook_cl_memory(cl_icd_dispatch *table) {
    table->clRetainMemObject = retain_memory;
    table->clReleaseMemObject = release_memory;
    table->clCreateBuffer = create_buffer;
    table->clCreateBufferWithProperties = create_buffer_with;
    table->clCreateSubBuffer = create_sub_buffer;
    table->clSVMAlloc = allocate_shared;
    table->clSVMFree = free_shared;
    table->clEnqueueSVMFree = free_shared_later;
}
