#include "probe/opencl/program.h"

#include "base/hash.h"
#include "base/memory.h"
#include "probe/core/call.h"
#include "probe/core/code.h"
#include "probe/core/handles.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"
#include "probe/opencl/context.h"

#include <stdlib.h>

typedef void BuildNotify(cl_program program, void *user);

typedef struct {
    Id call;
    uint64_t hash; // of the source and the options
    uint64_t code; // 0 for a binary; of a linked program, its first part's
    ContextDevice device;
} Build;

static HandleMap builds;    // by program
static HandleMap pipelines; // ClKernel, by build and name; never freed
static HandleMap kernels;   // the same objects, by handle
static pthread_mutex_t defining = PTHREAD_MUTEX_INITIALIZER;

const ClKernel *cl_kernel_of(cl_kernel handle) {
    return handles_get_object(&kernels, KEY(handle));
}

// A program has source, intermediate code or, if it was made from a binary, neither.
static void add_code(Build *build, cl_program program, cl_program_info form) {
    size_t size = 0;
    cl_next.clGetProgramInfo(program, form, 0, NULL, &size);
    char *code = size ? malloc(size) : NULL;
    if (code && cl_next.clGetProgramInfo(program, form, size, code, NULL) == CL_SUCCESS) {
        size_t length = form == CL_PROGRAM_SOURCE ? strnlen(code, size) : size;
        build->hash = hash_add(build->hash, code, size);
        build->code = build->code || !length ? build->code : intern_code(code, length);
    }
    free(code);
}

static ContextDevice first_device(cl_program program) {
    cl_context handle;
    const ClContext *context =
        GET(clGetProgramInfo, &handle, program, CL_PROGRAM_CONTEXT) ? cl_context_of(handle) : NULL;
    return context ? context->devices[0] : (ContextDevice){0};
}

static void remember(cl_program program, const CallRow *call, const char *options,
                     cl_uint part_count, const cl_program *parts) {
    Build build = {
        .call = call->id,
        .hash = hash_bytes(options ? options : "", options ? strlen(options) : 0),
        .device = first_device(program),
    };
    for (cl_uint index = 0; index < part_count; index++) {
        add_code(&build, parts[index], CL_PROGRAM_SOURCE);
        if (!build.code) {
            add_code(&build, parts[index], CL_PROGRAM_IL);
        }
    }

    free(handles_take_object(&builds, KEY(program)));
    handles_put_copy(&builds, KEY(program), &build, sizeof build);
}

// The build is remembered first, because `notify` may make kernels before the call returns.
static cl_int build_program(cl_program program, cl_uint count, const cl_device_id *devices,
                            const char *options, BuildNotify *notify, void *user) {
    CallRow call = call_begin(CALL_COMPILE, "clBuildProgram", first_device(program).id);
    remember(program, &call, options, 1, &program);
    cl_int status = cl_next.clBuildProgram(program, count, devices, options, notify, user);
    call_end(&call);
    return status;
}

static cl_int compile_program(cl_program program, cl_uint count, const cl_device_id *devices,
                              const char *options, cl_uint header_count, const cl_program *headers,
                              const char **header_names, BuildNotify *notify, void *user) {
    CallRow call = call_begin(CALL_COMPILE, "clCompileProgram", first_device(program).id);
    cl_int status = cl_next.clCompileProgram(program, count, devices, options, header_count,
                                             headers, header_names, notify, user);
    call_end(&call);
    return status;
}

static cl_program link_program(cl_context context, cl_uint count, const cl_device_id *devices,
                               const char *options, cl_uint part_count, const cl_program *parts,
                               BuildNotify *notify, void *user, cl_int *status) {
    CallRow call = call_begin(CALL_COMPILE, "clLinkProgram", 0);
    cl_program program = cl_next.clLinkProgram(context, count, devices, options, part_count, parts,
                                               notify, user, status);
    call.object = program ? first_device(program).id : 0;
    call_end(&call);

    if (program) {
        remember(program, &call, options, part_count, parts);
    }
    return program;
}

// Some of these are a size_t and some a cl_ulong.
static Text kernel_figure(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info what) {
    cl_ulong value = 0;
    return GET(clGetKernelWorkGroupInfo, &value, kernel, device, what)
               ? intern_number((int64_t)value)
               : 0;
}

static uint64_t resource_use(cl_kernel kernel, cl_device_id device) {
    StatePair pairs[] = {
        {"static local memory", kernel_figure(kernel, device, CL_KERNEL_LOCAL_MEM_SIZE)},
        {"private memory", kernel_figure(kernel, device, CL_KERNEL_PRIVATE_MEM_SIZE)},
        {"largest work group", kernel_figure(kernel, device, CL_KERNEL_WORK_GROUP_SIZE)},
        {"preferred work group multiple",
         kernel_figure(kernel, device, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE)},
    };
    return intern_pairs(pairs, COUNT_OF(pairs));
}

static const ClKernel *pipeline_for(cl_kernel handle, const Build *build, const char *name) {
    uint64_t key = hash_add((uint64_t)build->call, name, strlen(name));
    const ClKernel *known = handles_get_object(&pipelines, key);
    if (known) {
        return known;
    }

    ClKernel kernel = {.pipeline = new_id(), .name = intern_text(name)};
    publish(&(PipelineRow){
        .id = kernel.pipeline,
        .name = kernel.name,
        .hash = hash_add(build->hash, name, strlen(name)),
        .device = build->device.id,
        .kind = intern_text("compute"),
        .call = build->call,
        .state = resource_use(handle, build->device.handle),
    });
    if (build->code) {
        publish(&(ShaderRow){
            .pipeline = kernel.pipeline,
            .stage = intern_text("compute"),
            .entry = kernel.name,
            .hash = build->code,
        });
    }
    return handles_put_copy(&pipelines, key, &kernel, sizeof kernel);
}

static cl_kernel adopt(cl_kernel handle, cl_program program) {
    if (!handle) {
        return NULL;
    }

    char name[1024] = "";
    cl_next.clGetKernelInfo(handle, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    const Build *build = handles_get_object(&builds, KEY(program));
    Build unbuilt = {.device = build ? build->device : first_device(program)};

    pthread_mutex_lock(&defining);
    handles_put_object(&kernels, KEY(handle), pipeline_for(handle, build ? build : &unbuilt, name));
    pthread_mutex_unlock(&defining);
    return handle;
}

static cl_kernel create_kernel(cl_program program, const char *name, cl_int *status) {
    return adopt(cl_next.clCreateKernel(program, name, status), program);
}

static cl_int create_all_kernels(cl_program program, cl_uint room, cl_kernel *made,
                                 cl_uint *count) {
    cl_uint own_count = 0;
    count = count || !made ? count : &own_count;
    cl_int status = cl_next.clCreateKernelsInProgram(program, room, made, count);

    for (cl_uint index = 0; status == CL_SUCCESS && made && index < *count; index++) {
        adopt(made[index], program);
    }
    return status;
}

static cl_kernel clone_kernel(cl_kernel original, cl_int *status) {
    cl_kernel clone = cl_next.clCloneKernel(original, status);
    handles_put_object(&kernels, KEY(clone), cl_kernel_of(original));
    return clone;
}

void hook_cl_programs(cl_icd_dispatch *table) {
    table->clBuildProgram = build_program;
    table->clCompileProgram = compile_program;
    table->clLinkProgram = link_program;
    table->clCreateKernel = create_kernel;
    table->clCreateKernelsInProgram = create_all_kernels;
    table->clCloneKernel = clone_kernel;
}
