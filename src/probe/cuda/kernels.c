#include "probe/cuda/kernels.h"

#include "base/hash.h"
#include "base/memory.h"
#include "probe/core/facts.h"
#include "probe/core/handles.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"
#include "probe/cuda/calls.h"
#include "probe/cuda/context.h"
#include "probe/cuda/hooks.h"
#include "probe/cuda/modules.h"
#include "probe/cuda/sampling.h"
#include "probe/cuda/unit.h"
#include "wire/training.h"

#include <stdlib.h>

// From the Itanium C++ ABI.
char *__cxa_demangle(const char *mangled, char *buffer, size_t *room, int *status);

typedef struct {
    Id pipeline;
    Text name;
} Kernel;

static HandleMap load_of_module; // call ids
static HandleMap load_of_name;   // call ids, by a kernel name's hash
static HandleMap kernels;

static uint64_t hash_of_name(const char *name) {
    return hash_bytes(name, strlen(name));
}

// Without the prefix, a kernel called `f` would be read as the type float.
static Text intern_demangled(const char *name) {
    int status;
    char *demangled =
        strncmp(name, "_Z", 2) == 0 ? __cxa_demangle(name, NULL, NULL, &status) : NULL;
    Text text = intern_text(demangled ? demangled : name);
    free(demangled);
    return text;
}

static uint64_t resource_use(const KernelRecord *record) {
    StatePair pairs[] = {
        {"registers", intern_number(record->registers)},
        {"static shared memory", intern_number(record->static_shared)},
        {"local memory per thread", intern_number(record->local_per_thread)},
    };
    return intern_pairs(pairs, COUNT_OF(pairs));
}

static Kernel define_kernel(const KernelRecord *record, const char *name) {
    Kernel kernel = {.pipeline = new_id(), .name = intern_demangled(name)};
    publish(&(PipelineRow){
        .id = kernel.pipeline,
        .name = kernel.name,
        .hash = hash_of_name(name),
        .device = context_of_place(record->place)->device,
        .kind = intern_text("compute"),
        .call = (Id)handles_get(&load_of_name, hash_of_name(name)),
        .state = resource_use(record),
    });
    if (kernel_communicates(name)) {
        publish_property(kernel.pipeline, ROLE_KEY, KIND_COMMUNICATION);
    }
    if (pc_sampling_is_allowed()) {
        cuda_module_publish(kernel.pipeline, name, record->registers);
    }
    return kernel;
}

// Compilers such as Triton give one name to many kernels, which their resource use tells apart.
static Kernel kernel_of(const KernelRecord *record) {
    const char *name = record->name ? record->name : "";
    uint32_t traits[] = {record->place.context, record->registers, (uint32_t)record->static_shared};
    uint64_t key = hash_add(hash_of_name(name), traits, sizeof traits);

    Kernel *known = handles_get_object(&kernels, key);
    if (known) {
        return *known;
    }

    Kernel kernel = define_kernel(record, name);
    handles_put_copy(&kernels, key, &kernel, sizeof kernel);
    return kernel;
}

static Text intern_extent(const int32_t extent[3]) {
    return intern_format("%d x %d x %d", extent[0], extent[1], extent[2]);
}

static uint64_t launch_shape(const KernelRecord *record) {
    int32_t shared = record->static_shared + record->dynamic_shared;
    uint64_t hash = hash_bytes(record->grid, sizeof record->grid);
    hash = hash_add(hash, record->block, sizeof record->block);
    hash = hash_add_number(hash, (uint64_t)shared << 16 | record->registers);
    int64_t carve_out = record->has_carve_out
                            ? cuda_carve_out(&context_of_place(record->place)->unit,
                                             record->carve_out_percent, shared)
                            : 0;
    hash = carve_out ? hash_add_number(hash, (uint64_t)carve_out) : hash;

    if (!is_interned(hash)) {
        StatePair pairs[] = {
            {"grid", intern_extent(record->grid)},
            {"block", intern_extent(record->block)},
            {"registers", intern_number(record->registers)},
            {"shared memory", intern_number(shared)},
            {"shared memory carve-out", carve_out ? intern_number(carve_out) : 0},
        };
        intern_state(hash, pairs, COUNT_OF(pairs));
    }
    return hash;
}

void describe_kernel_run(const KernelRecord *record, EventRow *event) {
    Kernel kernel = kernel_of(record);
    event->kind = EVENT_DISPATCH;
    event->name = kernel.name;
    event->pipeline = kernel.pipeline;
    event->state = launch_shape(record);
    event->elements = (int64_t)record->grid[0] * record->grid[1] * record->grid[2];
}

static void after_load(const ApiCall *call) {
    const LoadParameters *parameters = call->parameters;
    if (succeeded(call)) {
        handles_put(&load_of_module, *parameters->module, (uint64_t)current_cuda_call());
    }
}

static void after_look_up(const ApiCall *call) {
    const LookUpParameters *parameters = call->parameters;
    uint64_t load = succeeded(call) ? handles_get(&load_of_module, parameters->module) : 0;
    if (load) {
        handles_put(&load_of_name, hash_of_name(parameters->name), load);
    }
}

#define COMPILES .is_listed = true, .kind = CALL_COMPILE

const DriverHook cuda_kernel_hooks[] = {
    {"cuModuleLoad*", COMPILES, .after = after_load},
    {"cuLibraryLoad*", COMPILES, .after = after_load},
    {"cuLinkComplete", COMPILES},
    {"cuGraphInstantiate*", COMPILES},
    {"cuModuleGetFunction", .after = after_look_up},
    {"cuLibraryGetKernel", .after = after_look_up},
    {0},
};
