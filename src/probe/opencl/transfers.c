// The commands that read, write, copy and fill memory.
#include "probe/opencl/enqueue.h"
#include "probe/opencl/memory.h"

static EventRow fill_of(size_t bytes) {
    return (EventRow){.kind = EVENT_CLEAR, .bytes = (int64_t)bytes};
}

static EventRow copy_of_box(const size_t *region) {
    return copy_of(region[0] * region[1] * region[2]);
}

static EventRow copy_of_pixels(cl_mem image, const size_t *region) {
    return copy_of(cl_image_bytes(image, region));
}

static cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                          size_t size, void *host, WAIT_LIST) {
    RETURN_ENQUEUED(clEnqueueReadBuffer, blocks, copy_of(size), buffer, blocks, offset, size, host);
}

static cl_int write_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                           size_t size, const void *host, WAIT_LIST) {
    RETURN_ENQUEUED(clEnqueueWriteBuffer, blocks, copy_of(size), buffer, blocks, offset, size,
                    host);
}

static cl_int copy_buffer(cl_command_queue queue, cl_mem source, cl_mem target, size_t from,
                          size_t to, size_t size, WAIT_LIST) {
    RETURN_ENQUEUED(clEnqueueCopyBuffer, false, copy_of(size), source, target, from, to, size);
}

static cl_int fill_buffer(cl_command_queue queue, cl_mem buffer, const void *pattern,
                          size_t pattern_size, size_t offset, size_t size, WAIT_LIST) {
    RETURN_ENQUEUED(clEnqueueFillBuffer, false, fill_of(size), buffer, pattern, pattern_size,
                    offset, size);
}

static cl_int read_box(cl_command_queue queue, cl_mem buffer, cl_bool blocks, const size_t *from,
                       const size_t *to, const size_t *region, size_t row, size_t slice,
                       size_t host_row, size_t host_slice, void *host, WAIT_LIST) {
    RETURN_ENQUEUED(clEnqueueReadBufferRect, blocks, copy_of_box(region), buffer, blocks, from, to,
                    region, row, slice, host_row, host_slice, host);
}

static cl_int write_box(cl_command_queue queue, cl_mem buffer, cl_bool blocks, const size_t *to,
                        const size_t *from, const size_t *region, size_t row, size_t slice,
                        size_t host_row, size_t host_slice, const void *host, WAIT_LIST) {
    RETURN_ENQUEUED(clEnqueueWriteBufferRect, blocks, copy_of_box(region), buffer, blocks, to, from,
                    region, row, slice, host_row, host_slice, host);
}

static cl_int copy_box(cl_command_queue queue, cl_mem source, cl_mem target, const size_t *from,
                       const size_t *to, const size_t *region, size_t source_row,
                       size_t source_slice, size_t target_row, size_t target_slice, WAIT_LIST) {
    RETURN_ENQUEUED(clEnqueueCopyBufferRect, false, copy_of_box(region), source, target, from, to,
                    region, source_row, source_slice, target_row, target_slice);
}

static cl_int read_image(cl_command_queue queue, cl_mem image, cl_bool blocks, const size_t *from,
                         const size_t *region, size_t row, size_t slice, void *host, WAIT_LIST) {
    RETURN_ENQUEUED(clEnqueueReadImage, blocks, copy_of_pixels(image, region), image, blocks, from,
                    region, row, slice, host);
}

static cl_int write_image(cl_command_queue queue, cl_mem image, cl_bool blocks, const size_t *to,
                          const size_t *region, size_t row, size_t slice, const void *host,
                          WAIT_LIST) {
    RETURN_ENQUEUED(clEnqueueWriteImage, blocks, copy_of_pixels(image, region), image, blocks, to,
                    region, row, slice, host);
}

static cl_int copy_image(cl_command_queue queue, cl_mem source, cl_mem target, const size_t *from,
                         const size_t *to, const size_t *region, WAIT_LIST) {
    RETURN_ENQUEUED(clEnqueueCopyImage, false, copy_of_pixels(source, region), source, target, from,
                    to, region);
}

static cl_int fill_image(cl_command_queue queue, cl_mem image, const void *colour,
                         const size_t *origin, const size_t *region, WAIT_LIST) {
    RETURN_ENQUEUED(clEnqueueFillImage, false, fill_of(cl_image_bytes(image, region)), image,
                    colour, origin, region);
}

static cl_int image_to_buffer(cl_command_queue queue, cl_mem image, cl_mem buffer,
                              const size_t *from, const size_t *region, size_t to, WAIT_LIST) {
    RETURN_ENQUEUED(clEnqueueCopyImageToBuffer, false, copy_of_pixels(image, region), image, buffer,
                    from, region, to);
}

static cl_int buffer_to_image(cl_command_queue queue, cl_mem buffer, cl_mem image, size_t from,
                              const size_t *to, const size_t *region, WAIT_LIST) {
    RETURN_ENQUEUED(clEnqueueCopyBufferToImage, false, copy_of_pixels(image, region), buffer, image,
                    from, to, region);
}

// Only the driver knows how much a migration moves.
static cl_int migrate(cl_command_queue queue, cl_uint count, const cl_mem *objects,
                      cl_mem_migration_flags flags, WAIT_LIST) {
    RETURN_ENQUEUED(clEnqueueMigrateMemObjects, false, copy_of(0), count, objects, flags);
}

static cl_int migrate_shared(cl_command_queue queue, cl_uint count, const void **pointers,
                             const size_t *sizes, cl_mem_migration_flags flags, WAIT_LIST) {
    RETURN_ENQUEUED(clEnqueueSVMMigrateMem, false, copy_of(0), count, pointers, sizes, flags);
}

static cl_int copy_shared(cl_command_queue queue, cl_bool blocks, void *target, const void *source,
                          size_t size, WAIT_LIST) {
    RETURN_ENQUEUED(clEnqueueSVMMemcpy, blocks, copy_of(size), blocks, target, source, size);
}

static cl_int fill_shared(cl_command_queue queue, void *target, const void *pattern,
                          size_t pattern_size, size_t size, WAIT_LIST) {
    RETURN_ENQUEUED(clEnqueueSVMMemFill, false, fill_of(size), target, pattern, pattern_size, size);
}

void hook_cl_transfers(cl_icd_dispatch *table) {
    table->clEnqueueReadBuffer = read_buffer;
    table->clEnqueueWriteBuffer = write_buffer;
    table->clEnqueueCopyBuffer = copy_buffer;
    table->clEnqueueFillBuffer = fill_buffer;
    table->clEnqueueReadBufferRect = read_box;
    table->clEnqueueWriteBufferRect = write_box;
    table->clEnqueueCopyBufferRect = copy_box;
    table->clEnqueueReadImage = read_image;
    table->clEnqueueWriteImage = write_image;
    table->clEnqueueCopyImage = copy_image;
    table->clEnqueueFillImage = fill_image;
    table->clEnqueueCopyImageToBuffer = image_to_buffer;
    table->clEnqueueCopyBufferToImage = buffer_to_image;
    table->clEnqueueMigrateMemObjects = migrate;
    table->clEnqueueSVMMigrateMem = migrate_shared;
    table->clEnqueueSVMMemcpy = copy_shared;
    table->clEnqueueSVMMemFill = fill_shared;
}
