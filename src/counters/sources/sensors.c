// The load, clocks, temperature and power of the GPUs that are in use, from hwmon, devfreq and
// their drivers' own files in sysfs.
#include "base/parse.h"
#include "base/small_file.h"
#include "counters/sources/nodes.h"

#include <errno.h>
#include <glob.h>
#include <libgen.h>
#include <unistd.h>

typedef struct {
    const char *name;
    const char *unit;
    const char *pattern; // in the GPU's folder, or from the root if it starts with a slash
    double scale;
    bool is_total; // the file counts up, and the counter is its rise in a second

    // For a file outside the GPU's folder: the drivers that it is for, and how the `name` beside it
    // must start.
    const char *drivers;
    const char *label;
} Gauge;

#define HWMON "hwmon/hwmon*/"
#define ADRENO "msm msm_dpu msm_mdp adreno"

// Of those with one name, the first that a GPU has is taken.
static const Gauge gauges[] = {
    {"gpu_load", "%", "gpu_busy_percent", .scale = 1},
    {"gpu_mem_load", "%", "mem_busy_percent", .scale = 1},
    {"gpu_vram_used", "bytes", "mem_info_vram_used", .scale = 1},
    {"gpu_core_clock", "MHz", HWMON "freq1_input", .scale = 1e-6},
    {"gpu_core_clock", "MHz", "drm/card*/gt_act_freq_mhz", .scale = 1},
    {"gpu_core_clock", "MHz", "tile0/gt0/freq0/act_freq", .scale = 1},
    {"gpu_core_clock", "MHz", "devfreq/*/cur_freq", .scale = 1e-6},
    {"gpu_core_clock", "MHz", "/sys/class/devfreq/*.gpu/cur_freq", 1e-6, .drivers = ADRENO},
    {"gpu_mem_clock", "MHz", HWMON "freq2_input", .scale = 1e-6},
    {"gpu_temp", "°C", HWMON "temp[12]_input", .scale = 1e-3},
    {"gpu_temp", "°C", "/sys/class/hwmon/hwmon*/temp1_input", 1e-3,
     .drivers = ADRENO " panfrost panthor lima", .label = "gpu"},
    {"gpu_power", "W", HWMON "power1_input", .scale = 1e-6},
    {"gpu_power", "W", HWMON "power1_average", .scale = 1e-6},
    {"gpu_power", "W", HWMON "energy[12]_input", 1e-6, .is_total = true},
    {"gpu_voltage", "V", HWMON "in[01]_input", .scale = 1e-3},
    {"gpu_fan", "RPM", HWMON "fan1_input", .scale = 1},
};

typedef struct {
    const Gauge *gauge;
    int file;
    double total;
    int64_t read_ns; // when that was read; 0 for never
} Sensor;

typedef struct {
    const char *name;
    int power_state; // its runtime_status, or -1
    Array(Sensor) sensors;
} SensedGpu;

typedef Array(SensedGpu) SensedGpus;

static bool is_for_driver(const Gauge *gauge, const char *driver) {
    return !gauge->drivers || (*driver && strstr(gauge->drivers, driver));
}

static bool has_label(const Gauge *gauge, char *path) {
    char name[64];
    return !gauge->label || (read_line_at(dirname(path), "name", name, sizeof name) &&
                             starts_with(name, gauge->label));
}

// -1 if the GPU has no such file.
static int open_gauge(Meter *meter, DrmGpu gpu, const Gauge *gauge) {
    const char *pattern = *gauge->pattern == '/'
                              ? meter_text(meter, "%s%s", meter->root, gauge->pattern)
                              : meter_text(meter, "%s/%s", gpu.folder, gauge->pattern);
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);

    int file = -1;
    for (size_t index = 0; file < 0 && index < found.gl_pathc; index++) {
        const char *path = meter_text(meter, "%s", found.gl_pathv[index]);
        if (has_label(gauge, found.gl_pathv[index]) && (file = open_small_file("%s", path)) < 0) {
            Error error;
            error_set_cause(&error, "%s cannot be read: %s.", path, strerror(errno));
            error_set_cure(&error, "Record as root, or have a udev rule make the file readable.");
            meter_complain(meter, &error);
        }
    }
    globfree(&found);
    return file;
}

static SensedGpu open_sensors(Meter *meter, DrmGpu gpu) {
    SensedGpu sensed = {.name = gpu.name,
                        .power_state = open_small_file("%s/power/runtime_status", gpu.folder)};

    const char *last_found = "";
    for (const Gauge *gauge = gauges; gauge < gauges + COUNT_OF(gauges); gauge++) {
        bool is_needed = strcmp(last_found, gauge->name) != 0 && is_for_driver(gauge, gpu.driver);
        int file = is_needed ? open_gauge(meter, gpu, gauge) : -1;
        if (file >= 0) {
            array_add(&sensed.sensors, (Sensor){.gauge = gauge, .file = file});
            last_found = gauge->name;
        }
    }
    return sensed;
}

static bool is_sensed(const SensedGpus *gpus, const char *name) {
    array_each (gpu, gpus) {
        if (gpu->name == name) {
            return true;
        }
    }
    return false;
}

// A GPU that was used once is sampled for the rest of the run.
static bool follow(Meter *meter, const Subjects *subjects) {
    SensedGpus *gpus = meter->state;
    OpenNodes nodes = list_open_nodes(meter, subjects, DRM_NODES);
    array_each (node, &nodes) {
        DrmGpu gpu = find_drm_gpu(meter, node);
        if (!is_sensed(gpus, gpu.name)) {
            array_add(gpus, open_sensors(meter, gpu));
        }
    }
    array_free(&nodes);
    return gpus->count;
}

static void sample_sensor(Meter *meter, const char *gpu, Sensor *sensor, int64_t now_ns) {
    char text[32];
    char *end;
    read_small_file(sensor->file, text, sizeof text);
    const Gauge *gauge = sensor->gauge;
    double value = (double)strtoll(text, &end, 10) * gauge->scale;
    if (end == text) {
        return;
    }

    Sample sample = {
        .gpu = gpu, .name = gauge->name, .unit = gauge->unit, .time_ns = now_ns, .value = value};
    if (!gauge->is_total) {
        meter_add(meter, sample);
    } else if (sensor->read_ns && value >= sensor->total) {
        sample.time_ns = sensor->read_ns;
        sample.duration_ns = now_ns - sensor->read_ns;
        sample.value = (value - sensor->total) * SECOND / (double)sample.duration_ns;
        meter_add(meter, sample);
    }
    sensor->total = value;
    sensor->read_ns = now_ns;
}

// Reading a sensor would wake the GPU, which on a laptop may be one that the program never chose.
static bool is_asleep(const SensedGpu *gpu) {
    char state[16];
    return read_small_file(gpu->power_state, state, sizeof state) && starts_with(state, "suspend");
}

static void sample(Meter *meter, int64_t now_ns) {
    array_each (gpu, (SensedGpus *)meter->state) {
        if (is_asleep(gpu)) {
            continue;
        }
        array_each (sensor, &gpu->sensors) {
            sample_sensor(meter, gpu->name, sensor, now_ns);
        }
    }
}

static void close_all(Meter *meter) {
    SensedGpus *gpus = meter->state;
    array_each (gpu, gpus) {
        array_each (sensor, &gpu->sensors) {
            close(sensor->file);
        }
        array_free(&gpu->sensors);
        if (gpu->power_state >= 0) {
            close(gpu->power_state);
        }
    }
    array_free(gpus);
}

const Source sensors_source = {
    .id = SOURCE_SENSORS,
    .title = "hwmon and devfreq",
    .state_size = sizeof(SensedGpus),

    // A read may be a message to the GPU's firmware.
    .shortest_period_ns = 50 * MILLISECOND,
    .absence = {"no GPU that is awake has sensors in sysfs.",
                "They come with the kernel's drivers for AMD, Intel, Mali and Adreno."},
    .follow = follow,
    .sample = sample,
    .close = close_all,
};
