#include "probe/gl/device.h"

#include "probe/core/facts.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"

#include <stdlib.h>

static _Atomic Id upcoming;

Id upcoming_device(void) {
    Id id = upcoming;
    if (id) {
        return id;
    }
    Id fresh = new_id();
    return atomic_compare_exchange_strong(&upcoming, &id, fresh) ? fresh : id;
}

static int64_t memory_size(const Driver *driver) {
    if (!driver_has_extension(driver, "GL_NVX_gpu_memory_info")) {
        return MISSING;
    }
    int64_t kibibytes = driver_integer(driver, GL_GPU_MEMORY_INFO_DEDICATED_VIDMEM_NVX);
    return kibibytes > 0 ? kibibytes * 1024 : MISSING;
}

static void describe_limits(const Driver *driver) {
    if (!driver->timestamp_bits) {
        publish_notice(NOTICE_MISSING,
                       "%s has no timer queries, so GPU times are missing. Frames, calls and "
                       "memory are recorded.",
                       driver_string(driver, GL_RENDERER));
    } else if (driver->is_software) {
        publish_software_notice();
    }
}

// Heatmaps, shader profiles and statistics are the Vulkan layer's work.
static void describe_capture(const Driver *driver) {
    uint32_t kinds = stream_control()->capture.allowed;
    bool rewrites = kinds & (CAPTURE_HEATMAP | CAPTURE_SHADERS);
    const char *wanted = kinds & CAPTURE_HEATMAP ? "heatmap" : "shader profile";
    if (rewrites && driver->is_zink) {
        publish_notice(NOTICE_MISSING,
                       "For the %s, GL ran on Zink. That is another driver, "
                       "so times and pixels may differ from an ordinary run's.",
                       wanted);
    } else if (rewrites && !driver->runs_on_vulkan) {
        publish_notice(NOTICE_MISSING,
                       "A GL program has a %s only on Mesa's Zink driver, and this one ran "
                       "on %s. Install Mesa's GL drivers (libgl1-mesa-dri).",
                       wanted, driver_string(driver, GL_RENDERER));
    }
    if (kinds & CAPTURE_STATISTICS) {
        publish_notice(NOTICE_MISSING, "Pipeline statistics are not captured for GL draws.");
    }
}

static void describe(Device *device, const Driver *driver, const char *platform) {
    device->id = publish_device((DeviceRow){
        .id = atomic_exchange(&upcoming, 0),
        .api = intern_text("gl"),
        .name = intern_text(driver_string(driver, GL_RENDERER)),
        .driver = intern_text(driver_string(driver, GL_VERSION)),
    });
    publish_property(device->id, "vendor", "%s", driver_string(driver, GL_VENDOR));
    publish_property(device->id, "api version", "OpenGL%s %d.%d", driver->is_es ? " ES" : "",
                     driver->version / 10, driver->version % 10);
    publish_property(device->id, "platform", "%s", platform);
    describe_limits(driver);
    describe_capture(driver);

    device->heap = publish_heap(device->id, intern_text("driver memory"), memory_size(driver));
}

void device_describe(Device *device, const Driver *driver, const char *platform) {
    pthread_mutex_lock(&device->lock);
    if (!device->id) {
        describe(device, driver, platform);
    }
    pthread_mutex_unlock(&device->lock);
}

// What the program did not delete is left without an end, which is how a leak shows.
void device_free(Device *device) {
    if (device->id) {
        publish_retirement(device->id);
    }
    handles_free(&device->objects, free);
    handles_free(&device->pipelines, NULL);
    handles_free(&device->undescribed, free);
    handles_free(&device->compile_ns, NULL);
    handles_free(&device->binaries, NULL);
    free(device);
}
