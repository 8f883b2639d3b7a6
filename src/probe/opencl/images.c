// OpenCL images as resources.
#include "base/memory.h"
#include "probe/opencl/memory.h"

static size_t image_figure(cl_mem image, cl_image_info what) {
    size_t value;
    return image && GET(clGetImageInfo, &value, image, what) ? value : 0;
}

size_t cl_image_bytes(cl_mem image, const size_t region[3]) {
    return image_figure(image, CL_IMAGE_ELEMENT_SIZE) * region[0] * region[1] * region[2];
}

static Text intern_figure(cl_mem image, cl_image_info what) {
    size_t value = image_figure(image, what);
    return value ? intern_number((int64_t)value) : 0;
}

// One that is made from a buffer or another image shares its memory.
static cl_mem image_made(cl_mem made, cl_int status, cl_int *program_status, cl_context context,
                         cl_mem_flags flags) {
    StatePair pairs[] = {
        {"width", intern_figure(made, CL_IMAGE_WIDTH)},
        {"height", intern_figure(made, CL_IMAGE_HEIGHT)},
        {"depth", intern_figure(made, CL_IMAGE_DEPTH)},
        {"layers", intern_figure(made, CL_IMAGE_ARRAY_SIZE)},
        {"bytes per pixel", intern_figure(made, CL_IMAGE_ELEMENT_SIZE)},
    };
    MemoryRequest request = {context, flags, .info.kind = "image", .pairs = pairs,
                             .pair_count = COUNT_OF(pairs)};

    if (made && GET(clGetMemObjectInfo, &request.parent, made, CL_MEM_ASSOCIATED_MEMOBJECT)) {
        request.info.parent = cl_memory_of(request.parent).resource;
    }
    return cl_memory_made(made, status, program_status, &request);
}

static cl_mem create(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                     const cl_image_desc *shape, void *host, cl_int *program_status) {
    cl_int status;
    cl_mem made = cl_next.clCreateImage(context, flags, format, shape, host, &status);
    return image_made(made, status, program_status, context, flags);
}

static cl_mem create_with(cl_context context, const cl_mem_properties *properties,
                          cl_mem_flags flags, const cl_image_format *format,
                          const cl_image_desc *shape, void *host, cl_int *program_status) {
    cl_int status;
    cl_mem made = cl_next.clCreateImageWithProperties(context, properties, flags, format, shape,
                                                      host, &status);
    return image_made(made, status, program_status, context, flags);
}

static cl_mem create_2d(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                        size_t width, size_t height, size_t row_pitch, void *host,
                        cl_int *program_status) {
    cl_int status;
    cl_mem made =
        cl_next.clCreateImage2D(context, flags, format, width, height, row_pitch, host, &status);
    return image_made(made, status, program_status, context, flags);
}

static cl_mem create_3d(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                        size_t width, size_t height, size_t depth, size_t row_pitch,
                        size_t slice_pitch, void *host, cl_int *program_status) {
    cl_int status;
    cl_mem made = cl_next.clCreateImage3D(context, flags, format, width, height, depth, row_pitch,
                                          slice_pitch, host, &status);
    return image_made(made, status, program_status, context, flags);
}

void hook_cl_images(cl_icd_dispatch *table) {
    table->clCreateImage = create;
    table->clCreateImageWithProperties = create_with;
    table->clCreateImage2D = create_2d;
    table->clCreateImage3D = create_3d;
}
