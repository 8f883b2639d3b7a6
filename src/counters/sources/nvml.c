// The load, clocks, temperature and power of NVIDIA's GPUs, from the driver's management library.
#include "counters/sources/nodes.h"
#include "counters/sources/nvml_abi.h"

#include <dlfcn.h>

// Each question is a call into the kernel. Unless the source is named, what changes slowly is asked
// only this often.
#define CONDITION_PERIOD (500 * MILLISECOND)

#define AS_MEMBER(name, parameters) int(*name) parameters;
#define AS_LOOK_UP(name, parameters) nvml->name = dlsym(library, #name);

typedef struct {
    void *handle;
    const char *name;
    bool has_fan; // asking for a missing one is the slowest question of all
    int64_t condition_due_ns;
} ManagedGpu;

typedef struct {
    NVML_FUNCTIONS(AS_MEMBER)
    const char *(*describe)(int result);
    bool was_tried;
    bool is_started;
    Array(ManagedGpu) gpus;
} Nvml;

#define GIVES(nvml, function, ...) ((nvml)->function && (nvml)->function(__VA_ARGS__) == 0)

static bool load(Nvml *nvml, Error *error) {
    void *library = dlopen("libnvidia-ml.so.1", RTLD_NOW);
    if (library) {
        NVML_FUNCTIONS(AS_LOOK_UP)
        nvml->describe = dlsym(library, "nvmlErrorString");
    }
    if (!nvml->nvmlInit_v2 || !nvml->nvmlShutdown || !nvml->nvmlDeviceGetCount_v2 ||
        !nvml->nvmlDeviceGetHandleByIndex_v2 || !nvml->describe) {
        error_set_cause(error, "libnvidia-ml.so.1 was not found.");
        return suggest(error, "It comes with NVIDIA's driver; a container needs the driver's "
                              "`utility` capability.");
    }
    return true;
}

static bool succeeded(const Nvml *nvml, int result, Error *error) {
    if (result == 0) {
        return true;
    }
    error_set_cause(error, "NVML says: %s.", nvml->describe(result));
    return suggest(error, result == MANAGED_NO_PERMISSION ? "Join the group that owns /dev/nvidia0."
                                                          : "See whether nvidia-smi works.");
}

static void add_gpu(Meter *meter, unsigned index) {
    Nvml *nvml = meter->state;
    Error error;
    void *handle;
    if (!succeeded(nvml, nvml->nvmlDeviceGetHandleByIndex_v2(index, &handle), &error)) {
        meter_complain(meter, &error);
        return;
    }

    char name[96] = "";
    bool is_named = GIVES(nvml, nvmlDeviceGetName, handle, name, sizeof name - 1);
    array_add(&nvml->gpus,
              (ManagedGpu){
                  .handle = handle,
                  .name = meter_text(meter, "%s #%u", is_named ? name : "NVIDIA", index),
                  .has_fan = GIVES(nvml, nvmlDeviceGetFanSpeed, handle, &(unsigned){0}),
              });
}

static void start(Meter *meter) {
    Nvml *nvml = meter->state;
    Error error;
    unsigned count = 0;
    nvml->was_tried = true;
    nvml->is_started = load(nvml, &error) && succeeded(nvml, nvml->nvmlInit_v2(), &error);
    if (!nvml->is_started || !succeeded(nvml, nvml->nvmlDeviceGetCount_v2(&count), &error)) {
        meter_complain(meter, &error);
    }

    for (unsigned index = 0; index < count; index++) {
        add_gpu(meter, index);
    }
}

// NVML keeps a GPU awake, so unless it is asked for by name, it waits for the program to use one.
static bool is_called_for(Meter *meter, const Subjects *subjects) {
    OpenNodes nodes = list_open_nodes(meter, subjects, "/dev/nvidia");
    bool is_used = nodes.count;
    array_free(&nodes);
    return is_used || is_source_named(meter->options, SOURCE_NVML);
}

static bool follow(Meter *meter, const Subjects *subjects) {
    const Nvml *nvml = meter->state;
    if (!nvml->was_tried && is_called_for(meter, subjects)) {
        start(meter);
    }
    return nvml->gpus.count;
}

static void add(Meter *meter, Sample sample, const char *name, const char *unit, double value) {
    sample.name = name;
    sample.unit = unit;
    sample.value = value;
    meter_add(meter, sample);
}

static void sample_pace(Meter *meter, void *gpu, Sample blank) {
    const Nvml *nvml = meter->state;
    ManagedLoad load;
    if (GIVES(nvml, nvmlDeviceGetUtilizationRates, gpu, &load)) {
        add(meter, blank, "gpu_load", "%", load.core);
        add(meter, blank, "gpu_mem_load", "%", load.memory);
    }

    unsigned clock;
    if (GIVES(nvml, nvmlDeviceGetClockInfo, gpu, MANAGED_CORE_CLOCK, &clock)) {
        add(meter, blank, "gpu_core_clock", "MHz", clock);
    }
}

static void sample_condition(Meter *meter, const ManagedGpu *managed, Sample blank) {
    const Nvml *nvml = meter->state;
    void *gpu = managed->handle;
    ManagedMemory memory = {.version = MANAGED_MEMORY_VERSION};
    if (GIVES(nvml, nvmlDeviceGetMemoryInfo_v2, gpu, &memory)) {
        add(meter, blank, "gpu_vram_used", "bytes", (double)memory.used);
    }

    unsigned value;
    if (GIVES(nvml, nvmlDeviceGetClockInfo, gpu, MANAGED_MEMORY_CLOCK, &value)) {
        add(meter, blank, "gpu_mem_clock", "MHz", value);
    }
    if (GIVES(nvml, nvmlDeviceGetTemperature, gpu, MANAGED_DIE_SENSOR, &value)) {
        add(meter, blank, "gpu_temp", "°C", value);
    }
    if (GIVES(nvml, nvmlDeviceGetPowerUsage, gpu, &value)) {
        add(meter, blank, "gpu_power", "W", value / 1000.0);
    }
    if (managed->has_fan && GIVES(nvml, nvmlDeviceGetFanSpeed, gpu, &value)) {
        add(meter, blank, "gpu_fan", "%", value);
    }

    uint64_t reasons;
    if (GIVES(nvml, nvmlDeviceGetCurrentClocksThrottleReasons, gpu, &reasons)) {
        add(meter, blank, "gpu_throttled", "%", reasons & MANAGED_THROTTLING ? 100 : 0);
    }
}

static void sample(Meter *meter, int64_t now_ns) {
    const Nvml *nvml = meter->state;
    array_each (gpu, &nvml->gpus) {
        Sample blank = {.gpu = gpu->name, .time_ns = now_ns};
        sample_pace(meter, gpu->handle, blank);

        if (now_ns >= gpu->condition_due_ns || is_source_named(meter->options, SOURCE_NVML)) {
            gpu->condition_due_ns = now_ns - now_ns % CONDITION_PERIOD + CONDITION_PERIOD;
            sample_condition(meter, gpu, blank);
        }
    }
}

static void stop(Meter *meter) {
    Nvml *nvml = meter->state;
    if (nvml->is_started) {
        nvml->nvmlShutdown();
    }
    array_free(&nvml->gpus);
}

const Source nvml_source = {
    .id = SOURCE_NVML,
    .title = "NVML",
    .state_size = sizeof(Nvml),

    // The driver renews its figures no faster.
    .shortest_period_ns = 100 * MILLISECOND,
    .absence = {"NVML lists no GPU.", "See whether nvidia-smi works."},
    .follow = follow,
    .sample = sample,
    .close = stop,
};
