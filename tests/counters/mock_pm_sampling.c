// CUPTI's PM sampling, for one chip whose counters never change. It knows `metrics`, and cannot
// count both hit rates in one pass. Its clock is a day ahead of the host's, and samples that an
// image has no room for are lost.
//
//     MOCK_PM_ENABLE     what enabling the sampler returns
//     MOCK_PM_BY_CYCLES  if set, it cannot trigger by time
//     MOCK_PM_CHIP       the chip's name
//     MOCK_PM_HALVES     if set, every metric reads half
#include "base/clock.h"
#include "base/memory.h"
#include "counters/cupti/abi.h"

#include <stdlib.h>
#include <string.h>

enum {
    INVALID = 1
};

static const struct {
    const char *name;
    double value; // in a nanosecond, for a sum
} metrics[] = {
    {"lts__average_t_sector_hit_rate_realtime.pct", 90},
    {"l1tex__t_sector_hit_rate.pct", 60},
    {"sm__cycles_active.avg.pct_of_peak_sustained_elapsed", 40},
    {"dram__bytes_op_read.sum", 2},
    {"dram__bytes_op_write.sum", 1},
    {"lts__t_sectors.sum", 0.5},
};

typedef struct {
    uint32_t room;
    uint32_t count;
    uint64_t first_ns;
} Image;

static struct {
    uint32_t configured; // a bit for each of `metrics`
    uint64_t interval_ns;
    uint64_t decoded_ns;
    uint64_t stopped_ns;
    uint32_t room;
} sampler;

int cuptiGetTimestamp(uint64_t *time_ns) {
    *time_ns = (uint64_t)(clock_now() + 86400 * SECOND);
    return 0;
}

// COUNT_OF(metrics) for one that is not known.
static size_t place_of(const char *name) {
    size_t place = 0;
    while (place < COUNT_OF(metrics) && strcmp(metrics[place].name, name) != 0) {
        place++;
    }
    return place;
}

#define MOCK(name) int name(__attribute__((unused)) name##_Parameters *call)

MOCK(cuptiProfilerInitialize) {
    return 0;
}

MOCK(cuptiDeviceGetChipName) {
    const char *chip = getenv("MOCK_PM_CHIP");
    call->chip = chip ? chip : "MK100";
    return 0;
}

MOCK(cuptiPmSamplingGetCounterAvailability) {
    call->image.size = 1;
    return 0;
}

MOCK(cuptiProfilerHostInitialize) {
    call->host = calloc(1, sizeof(uint32_t));
    return call->available ? 0 : INVALID;
}

MOCK(cuptiProfilerHostDeinitialize) {
    free(call->host);
    return 0;
}

MOCK(cuptiProfilerHostConfigAddMetrics) {
    for (size_t index = 0; index < call->metrics.count; index++) {
        *(uint32_t *)call->host |= 1U << place_of(call->metrics.names[index]);
    }
    return *(uint32_t *)call->host >> COUNT_OF(metrics) ? INVALID : 0;
}

MOCK(cuptiProfilerHostGetConfigImageSize) {
    call->size = sizeof(uint32_t);
    return 0;
}

MOCK(cuptiProfilerHostGetConfigImage) {
    memcpy(call->image.bytes, call->host, call->image.size);
    return 0;
}

MOCK(cuptiProfilerHostGetNumOfPasses) {
    call->passes = (*(uint32_t *)call->image.bytes & 3) == 3 ? 2 : 1;
    return 0;
}

MOCK(cuptiProfilerHostEvaluateToGpuValues) {
    for (size_t index = 0; index < call->metrics.count; index++) {
        size_t place = place_of(call->metrics.names[index]);
        if (place == COUNT_OF(metrics) || !(sampler.configured >> place & 1)) {
            return INVALID;
        }
        double scale = strstr(metrics[place].name, ".sum") ? (double)sampler.interval_ns : 1;
        call->values[index] = metrics[place].value * scale / (getenv("MOCK_PM_HALVES") ? 2 : 1);
    }
    return 0;
}

MOCK(cuptiPmSamplingEnable) {
    const char *result = getenv("MOCK_PM_ENABLE");
    call->sampler = &sampler;
    return result ? (int)strtol(result, NULL, 10) : 0;
}

MOCK(cuptiPmSamplingSetConfig) {
    sampler.configured = *(uint32_t *)call->image.bytes;
    sampler.interval_ns = call->interval;
    return getenv("MOCK_PM_BY_CYCLES") && call->trigger == PM_TRIGGER_BY_TIME ? INVALID : 0;
}

MOCK(cuptiPmSamplingGetCounterDataSize) {
    sampler.room = call->samples;
    call->size = sizeof(Image);
    return 0;
}

MOCK(cuptiPmSamplingCounterDataImageInitialize) {
    *(Image *)call->image.bytes = (Image){.room = sampler.room};
    return 0;
}

MOCK(cuptiPmSamplingStart) {
    return cuptiGetTimestamp(&sampler.decoded_ns);
}

MOCK(cuptiPmSamplingDecodeData) {
    Image *image = (Image *)call->image.bytes;
    uint64_t now_ns = sampler.stopped_ns;
    if (!now_ns) {
        cuptiGetTimestamp(&now_ns);
    }

    image->first_ns = image->count ? image->first_ns : sampler.decoded_ns;
    while (image->count < image->room && sampler.decoded_ns + sampler.interval_ns <= now_ns) {
        image->count++;
        sampler.decoded_ns += sampler.interval_ns;
    }
    call->stop_reason = image->count == image->room ? PM_IMAGE_IS_FULL : 0;
    sampler.decoded_ns = call->stop_reason ? now_ns : sampler.decoded_ns;
    return 0;
}

MOCK(cuptiPmSamplingGetCounterDataInfo) {
    call->completed = ((const Image *)call->image.bytes)->count;
    return 0;
}

MOCK(cuptiPmSamplingCounterDataGetSampleInfo) {
    call->start = ((const Image *)call->image.bytes)->first_ns + call->sample * sampler.interval_ns;
    call->end = call->start + sampler.interval_ns;
    return 0;
}

MOCK(cuptiPmSamplingStop) {
    return cuptiGetTimestamp(&sampler.stopped_ns);
}

MOCK(cuptiPmSamplingDisable) {
    return 0;
}
