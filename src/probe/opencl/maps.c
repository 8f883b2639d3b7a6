// The commands that map and unmap memory. They count as copies, which on most GPUs they are.
#include "probe/core/stack.h"
#include "probe/opencl/enqueue.h"
#include "probe/opencl/memory.h"

static EventRow noted(const void *key, const char *action, size_t bytes) {
    Id allocation = cl_memory_of(key).allocation;
    if (allocation) {
        publish_memory_action(allocation, action, (int64_t)bytes, current_stack());
    }
    return copy_of(bytes);
}

static void *map_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags,
                        size_t offset, size_t size, WAIT_LIST, cl_int *status) {
    cl_int own_status;
    status = status ? status : &own_status;

    Enqueue enqueue;
    enqueue_begin(&enqueue, "clEnqueueMapBuffer", queue, blocks, event);
    void *pointer = cl_next.clEnqueueMapBuffer(queue, buffer, blocks, flags, offset, size,
                                               wait_count, waits, enqueue.event, status);
    if (enqueue_end(&enqueue, *status)) {
        enqueue_record(&enqueue, noted(buffer, "map", size));
    }
    return pointer;
}

static void *map_image(cl_command_queue queue, cl_mem image, cl_bool blocks, cl_map_flags flags,
                       const size_t *origin, const size_t *region, size_t *row, size_t *slice,
                       WAIT_LIST, cl_int *status) {
    cl_int own_status;
    status = status ? status : &own_status;

    Enqueue enqueue;
    enqueue_begin(&enqueue, "clEnqueueMapImage", queue, blocks, event);
    void *pointer = cl_next.clEnqueueMapImage(queue, image, blocks, flags, origin, region, row,
                                              slice, wait_count, waits, enqueue.event, status);
    if (enqueue_end(&enqueue, *status)) {
        enqueue_record(&enqueue, noted(image, "map", cl_image_bytes(image, region)));
    }
    return pointer;
}

static cl_int unmap(cl_command_queue queue, cl_mem object, void *pointer, WAIT_LIST) {
    RETURN_ENQUEUED(clEnqueueUnmapMemObject, false, noted(object, "unmap", 0), object, pointer);
}

static cl_int map_shared(cl_command_queue queue, cl_bool blocks, cl_map_flags flags, void *pointer,
                         size_t size, WAIT_LIST) {
    RETURN_ENQUEUED(clEnqueueSVMMap, blocks, noted(pointer, "map", size), blocks, flags, pointer,
                    size);
}

static cl_int unmap_shared(cl_command_queue queue, void *pointer, WAIT_LIST) {
    RETURN_ENQUEUED(clEnqueueSVMUnmap, false, noted(pointer, "unmap", 0), pointer);
}

void hook_cl_maps(cl_icd_dispatch *table) {
    table->clEnqueueMapBuffer = map_buffer;
    table->clEnqueueMapImage = map_image;
    table->clEnqueueUnmapMemObject = unmap;
    table->clEnqueueSVMMap = map_shared;
    table->clEnqueueSVMUnmap = unmap_shared;
}
