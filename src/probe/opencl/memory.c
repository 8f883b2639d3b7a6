#include "probe/opencl/memory.h"

#include "base/array.h"
#include "probe/core/handles.h"
#include "probe/core/phrase.h"
#include "probe/core/stack.h"
#include "probe/core/stream.h"
#include "probe/opencl/context.h"
#include "probe/opencl/enqueue.h"
#include "probe/opencl/pending.h"

#include <stdlib.h>

enum {
    MAX_PAIRS = 8
};

// NVIDIA's driver may report an object's destruction after it has given the handle to another. So
// the handle leads here only while the program holds it, and the report brings the pointer.
typedef struct {
    Backed backed;
    ClContext *context;
    const void *parent_key;
    _Atomic int references; // the program's, and one for each view
    atomic_bool has_ended;
} Object;

typedef void SharedFree(cl_command_queue queue, cl_uint count, void *pointers[], void *user);

static HandleMap objects;

// Objects that the program has let go of, and that the driver is yet to destroy.
static Array(Object *) released;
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

    Phrase set = {0};
    for (size_t bit = 0; bit < COUNT_OF(names); bit++) {
        if (flags >> bit & 1 && names[bit]) {
            phrase_add(&set, "|", "%s", names[bit]);
        }
    }
    return intern_phrase(&set);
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

// Due before the driver is told.
static void let_go(const void *key) {
    Object *object = key ? handles_get_object(&objects, KEY(key)) : NULL;
    if (object && --object->references == 0) {
        const void *parent_key = object->parent_key;
        handles_take(&objects, KEY(key));

        pthread_mutex_lock(&released_lock);
        count_loss(LOSS_NO_MEMORY, !array_try_add(&released, object));
        pthread_mutex_unlock(&released_lock);
        let_go(parent_key);
    }
}

// With no key, the request failed for lack of memory. NULL if nothing is recorded.
static Object *record(const void *key, MemoryRequest *request) {
    ClContext *context = cl_context_of(request->context);
    if (!context) {
        return NULL;
    }

    complete(request, context);
    if (!key) {
        publish_memory_action(request->info.heap, "failed", request->info.size, current_stack());
        return NULL;
    }

    Object made = {.context = context, .parent_key = request->parent, .references = 1};
    Object *object = handles_put_copy(&objects, KEY(key), &made, sizeof made);
    if (!object) {
        count_loss(LOSS_LIFETIME, 1);
        return NULL;
    }
    object->backed = backed_create(&request->info);
    hold(request->parent);
    cl_context_hold(context);
    return object;
}

static void end(Object *object) {
    if (!atomic_exchange(&object->has_ended, true)) {
        backed_destroy(object->backed);
        cl_context_drop(object->context);
    }
}

static void forget_shared(const void *pointer) {
    Object *object = handles_take_object(&objects, KEY(pointer));
    if (object) {
        end(object);
        free(object);
    }
}

// Commands and views keep an object alive past the program's last release.
static void on_destruction(cl_mem handle, void *user) {
    (void)handle;
    Object *object = user;
    pthread_mutex_lock(&released_lock);
    for (size_t index = released.count; index-- > 0;) {
        if (released.items[index] == object) {
            released.items[index] = released.items[--released.count];
            break;
        }
    }
    pthread_mutex_unlock(&released_lock);

    // One that was released behind our back is still under its handle.
    end(object);
    if (object->references == 0) {
        free(object);
    }
}

void cl_memory_finish(void) {
    pthread_mutex_lock(&released_lock);
    array_each (object, &released) {
        end(*object);
    }
    pthread_mutex_unlock(&released_lock);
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

    bool counts = made || (request->info.size && is_lack_of_memory(status));
    Object *object = counts ? record(made, request) : NULL;
    if (object) {
        count_loss(LOSS_LIFETIME, cl_next.clSetMemObjectDestructorCallback(made, on_destruction,
                                                                           object) != CL_SUCCESS);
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
    forget_shared(pointer);
    cl_next.clSVMFree(context, pointer);
}

// A program that gives a function of its own frees the memory there.
static cl_int free_shared_later(cl_command_queue queue, cl_uint count, void *pointers[],
                                SharedFree *function, void *user, WAIT_LIST) {
    for (cl_uint index = 0; pointers && !function && index < count; index++) {
        forget_shared(pointers[index]);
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
