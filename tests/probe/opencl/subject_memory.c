#include "subject.h"

#include <stdio.h>
#include <stdlib.h>

#define UNWATCHED 0, NULL, NULL

static const size_t corner[3] = {0};
static unsigned char host[4096];

static cl_mem make_buffer(const Rig *rig, size_t size) {
    return clCreateBuffer(rig->context, CL_MEM_READ_WRITE, size, NULL, NULL);
}

// 16 by 16 pixels of 4 bytes.
static cl_mem make_image(const Rig *rig) {
    cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, .image_width = 16, .image_height = 16};
    return clCreateImage(rig->context, CL_MEM_READ_WRITE, &format, &shape, NULL, NULL);
}

static void transfer_buffers(cl_command_queue queue, cl_mem first, cl_mem second) {
    const size_t box[3] = {8, 4, 1};
    CHECK(clEnqueueFillBuffer(queue, first, "\7", 1, 0, 1024, UNWATCHED));
    CHECK(clEnqueueWriteBuffer(queue, first, CL_FALSE, 0, 4, "text", UNWATCHED));
    CHECK(clEnqueueCopyBuffer(queue, first, second, 0, 0, 512, UNWATCHED));
    CHECK(clEnqueueReadBuffer(queue, second, CL_TRUE, 0, 256, host, UNWATCHED));
    printf("%.4s %d\n", host, host[4]);

    CHECK(clEnqueueWriteBufferRect(queue, first, CL_TRUE, corner, corner, box, 16, 0, 8, 0, host,
                                   UNWATCHED));
    CHECK(clEnqueueCopyBufferRect(queue, first, second, corner, corner, box, 16, 0, 32, 0,
                                  UNWATCHED));
    CHECK(clEnqueueReadBufferRect(queue, second, CL_TRUE, corner, corner, box, 32, 0, 8, 0, host,
                                  UNWATCHED));
    printf("%.4s %d\n", host, host[31]);
}

static void transfer_images(cl_command_queue queue, cl_mem first, cl_mem second, cl_mem buffer) {
    const size_t box[3] = {4, 4, 1};
    CHECK(clEnqueueFillImage(queue, first, (cl_uint[]){1, 2, 3, 4}, corner, box, UNWATCHED));
    CHECK(clEnqueueCopyImage(queue, first, second, corner, corner, box, UNWATCHED));
    CHECK(clEnqueueCopyImageToBuffer(queue, second, buffer, corner, box, 0, UNWATCHED));
    CHECK(clEnqueueCopyBufferToImage(queue, buffer, first, 0, corner, box, UNWATCHED));
    CHECK(clEnqueueReadImage(queue, first, CL_TRUE, corner, box, 0, 0, host, UNWATCHED));
    CHECK(clEnqueueWriteImage(queue, first, CL_TRUE, corner, box, 0, 0, host, UNWATCHED));
    printf("%d %d\n", host[0], host[63]);

    size_t row;
    void *pixels = clEnqueueMapImage(queue, first, CL_TRUE, CL_MAP_READ, corner, box, &row, NULL,
                                     UNWATCHED, NULL);
    CHECK(clEnqueueUnmapMemObject(queue, first, pixels, UNWATCHED));
}

static void transfer_shared(const Rig *rig) {
    void *shared = clSVMAlloc(rig->context, CL_MEM_READ_WRITE, 2048, 0);
    CHECK(clEnqueueSVMMemFill(rig->queue, shared, "\11", 1, 2048, UNWATCHED));
    CHECK(clEnqueueSVMMemcpy(rig->queue, CL_TRUE, host, shared, 128, UNWATCHED));
    CHECK(clEnqueueSVMMap(rig->queue, CL_TRUE, CL_MAP_READ, shared, 16, UNWATCHED));
    CHECK(clEnqueueSVMUnmap(rig->queue, shared, UNWATCHED));
    printf("%d\n", host[127]);
}

void transfer_every_way(const Rig *rig) {
    cl_mem buffer = make_buffer(rig, 1024);
    transfer_buffers(rig->queue, buffer, make_buffer(rig, 1024));
    transfer_images(rig->queue, make_image(rig), make_image(rig), buffer);
    transfer_shared(rig);
}

void map_with_nulls(const Rig *rig) {
    cl_command_queue queue = rig->queue;
    cl_mem buffer = make_buffer(rig, 1024);
    void *bytes =
        clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_WRITE, 0, 1024, UNWATCHED, NULL);
    CHECK(clEnqueueUnmapMemObject(queue, buffer, bytes, UNWATCHED));

    cl_int status;
    bytes = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 512, 1024, UNWATCHED, &status);
    printf("%s %d\n", bytes ? "mapped" : "refused", status);
}

void allocate_every_way(const Rig *rig) {
    // The view keeps its buffer alive, and the second reference keeps the image.
    cl_mem buffer = make_buffer(rig, 8192);
    cl_buffer_region region = {.origin = 4096, .size = 256};
    clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
    CHECK(clReleaseMemObject(buffer));

    cl_mem image = make_image(rig);
    CHECK(clRetainMemObject(image));
    CHECK(clReleaseMemObject(image));

    CHECK(clReleaseMemObject(clCreateBuffer(rig->context, CL_MEM_USE_HOST_PTR, 300, host, NULL)));
    clSVMFree(rig->context, clSVMAlloc(rig->context, CL_MEM_READ_WRITE, 400, 0));
    void *shared = clSVMAlloc(rig->context, CL_MEM_READ_WRITE, 500, 0);
    CHECK(clEnqueueSVMFree(rig->queue, 1, &shared, NULL, NULL, UNWATCHED));

    cl_int status;
    clCreateBuffer(rig->context, CL_MEM_READ_WRITE, (size_t)1 << 50, NULL, &status);
    printf("%d\n", status);
}

static cl_mem tenth_of_released_buffer(const Rig *rig, size_t size) {
    cl_mem whole = clCreateBuffer(rig->context, CL_MEM_READ_WRITE, size, NULL, NULL);
    cl_mem part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                    &(cl_buffer_region){.size = size / 10}, NULL);
    CHECK(clRetainMemObject(part));
    CHECK(clReleaseMemObject(part));
    CHECK(clReleaseMemObject(whole));
    return part;
}

void release_undestroyable(const Rig *rig) {
    cl_mem part = tenth_of_released_buffer(rig, 1000);
    cl_event never = clCreateUserEvent(rig->context, NULL);
    CHECK(clEnqueueFillBuffer(rig->queue, part, "", 1, 0, 100, 1, &never, NULL));
    CHECK(clReleaseMemObject(part));
    CHECK(clReleaseMemObject(rig->values));

    tenth_of_released_buffer(rig, 2000);
    exit(EXIT_SUCCESS);
}
