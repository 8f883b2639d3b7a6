#include "probe/vulkan/calibration.h"

#include "base/clock.h"
#include "base/memory.h"
#include "probe/core/stream.h"
#include "probe/vulkan/device.h"

#define GOOD_ENOUGH (10 * MICROSECOND)

enum {
    MAX_ATTEMPTS = 3
};

#ifdef VK_KHR_calibrated_timestamps
#define GET_TIMESTAMPS GetCalibratedTimestampsKHR
#define GET_TIME_DOMAINS GetPhysicalDeviceCalibrateableTimeDomainsKHR
#else
#define GET_TIMESTAMPS GetCalibratedTimestampsEXT
#define GET_TIME_DOMAINS GetPhysicalDeviceCalibrateableTimeDomainsEXT
#endif

typedef struct {
    uint64_t ticks;
    int64_t time_ns;
    int64_t uncertainty_ns;
} Sample;

static bool has_domain(const Device *device, VkTimeDomainEXT wanted) {
    VkTimeDomainEXT domains[16];
    uint32_t count = COUNT_OF(domains);
    const InstanceDispatch *next = &device->instance->next;
    if (!next->GET_TIME_DOMAINS || next->GET_TIME_DOMAINS(device->physical, &count, domains) < 0) {
        return false;
    }

    while (count > 0 && domains[count - 1] != wanted) {
        count--;
    }
    return count > 0;
}

static bool take_sample(const Device *device, Sample *sample) {
    static const VkCalibratedTimestampInfoEXT clocks[] = {
        {VK_STRUCTURE_TYPE_CALIBRATED_TIMESTAMP_INFO_EXT, NULL, VK_TIME_DOMAIN_DEVICE_EXT},
        {VK_STRUCTURE_TYPE_CALIBRATED_TIMESTAMP_INFO_EXT, NULL, VK_TIME_DOMAIN_CLOCK_MONOTONIC_EXT},
    };
    bool both = device->calibration.reads_host_clock;
    uint64_t values[2] = {0};
    uint64_t deviation = 0;

    int64_t before = clock_now();
    VkResult result =
        device->next.GET_TIMESTAMPS(device->handle, both ? 2 : 1, clocks, values, &deviation);
    int64_t half_call = (clock_now() - before) / 2;

    *sample = (Sample){
        .ticks = values[0],
        .time_ns = both ? (int64_t)values[1] : before + half_call,
        .uncertainty_ns = both ? (int64_t)(deviation & INT64_MAX) : half_call,
    };
    return result == VK_SUCCESS;
}

void calibrate_if_due(Device *device) {
    Calibration *calibration = &device->calibration;
    if (clock_now() < calibration->due_ns || device->lost || !device->next.GET_TIMESTAMPS) {
        return;
    }
    calibration->due_ns = clock_now() + stream_polling_period();

    Sample best = {.uncertainty_ns = INT64_MAX};
    for (int attempt = 0; attempt < MAX_ATTEMPTS && best.uncertainty_ns > GOOD_ENOUGH; attempt++) {
        Sample sample;
        if (take_sample(device, &sample) && sample.uncertainty_ns < best.uncertainty_ns) {
            best = sample;
        }
    }
    if (!best.time_ns) {
        return;
    }

    pthread_mutex_lock(&calibration->lock);
    gpu_clock_anchor(&calibration->clock, best.ticks, best.time_ns);
    pthread_mutex_unlock(&calibration->lock);
    publish(&(CalibrationRow){
        .device = device->id,
        .time_ns = best.time_ns,
        .uncertainty_ns = best.uncertainty_ns,
    });
}

void calibration_start(Device *device) {
    Calibration *calibration = &device->calibration;
    calibration->clock.period_ns = device->properties.limits.timestampPeriod;

    bool possible = stream_open() && device->abilities.calibrated_timestamps &&
                    device->next.GET_TIMESTAMPS && has_domain(device, VK_TIME_DOMAIN_DEVICE_EXT);
    calibration->due_ns = possible ? 0 : INT64_MAX;
    calibration->reads_host_clock =
        possible && has_domain(device, VK_TIME_DOMAIN_CLOCK_MONOTONIC_EXT);
    calibrate_if_due(device);
}

GpuClock calibration_for(Device *device, const ObservedWork *work) {
    Calibration *calibration = &device->calibration;
    pthread_mutex_lock(&calibration->lock);
    gpu_clock_fit(&calibration->clock, work);
    GpuClock clock = calibration->clock;
    pthread_mutex_unlock(&calibration->lock);
    return clock;
}
