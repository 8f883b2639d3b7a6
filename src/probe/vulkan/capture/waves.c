// A shader does not know which command runs it. A wave belongs to the first event that could have
// run its shader and that ended after it began.
#include "probe/vulkan/capture/waves.h"

#include "base/clock.h"
#include "base/range.h"
#include "probe/core/facts.h"
#include "probe/core/stream.h"

#define CLOCK_SLACK (20 * MICROSECOND)

// One gauge of the run.
typedef struct {
    Profile *profile;
    Id pipeline;
    Array(const WaveHolder *) holders;
} Source;

// From the shaders' device clock to the host's.
typedef struct {
    GpuClock clock;
    uint32_t valid_bits;
    bool is_estimated;
} Placement;

typedef struct {
    const ProfiledBatch *batch;
    const WaveRecord *log;
    WaveRange range;
    Source *sources; // by the gauges' numbers
    size_t source_count;
} Developing;

void profiled_batch_note(ProfiledBatch *batch, const EventRow *event) {
    uint32_t kinds = KIND_BIT(EVENT_PASS) | KIND_BIT(EVENT_DRAW) | KIND_BIT(EVENT_DISPATCH) |
                     KIND_BIT(EVENT_TRACE_RAYS);
    WaveHolder holder = {event->id, (EventKind)event->kind, event->pipeline,
                         event->start_ns + event->duration_ns};
    if (KIND_BIT(event->kind) & kinds) {
        count_loss(LOSS_NO_MEMORY, !array_try_add(&batch->holders, holder));
    }
}

// A draw with shader objects is credited to its fragment shader alone.
static bool could_run(const WaveHolder *holder, const GaugeUse *use) {
    SpvExecutionModel model = use->gauge->source.model;
    bool draws = model <= SpvExecutionModelFragment || model >= SpvExecutionModelTaskEXT;
    if (holder->kind == EVENT_PASS) {
        return draws;
    }
    return holder->pipeline == use->pipeline ||
           (draws && holder->kind == EVENT_DRAW && use->gauge->is_shader_object);
}

static Id find_event(const Source *source, int64_t start_ns) {
    size_t low = 0;
    size_t high = source->holders.count;
    while (low + 1 < high) {
        size_t middle = (low + high - 1) / 2;
        if (source->holders.items[middle]->end_ns > start_ns) {
            high = middle + 1;
        } else {
            low = middle + 1;
        }
    }
    return high ? source->holders.items[low]->id : 0;
}

// Lavapipe leaves the clock's high half zero. The wave is then taken to be in the batch's last
// 2^32 ticks.
static uint64_t complete_start(const ProfiledBatch *batch, uint64_t start) {
    uint64_t origin = batch->work.last_ticks - (UINT32_MAX - (UINT32_MAX >> 8));
    return start > UINT32_MAX ? start : origin + (uint32_t)(start - origin);
}

// Copies the record, since a later run may be overwriting it. NULL if it is none of this run's.
static const Source *read_record(const Developing *developing, uint32_t number,
                                 WaveRecord *record) {
    *record = developing->log[number % WAVE_LOG_RECORDS];
    record->start = complete_start(developing->batch, record->start);
    bool is_ours = record->number == number && record->shader < developing->source_count &&
                   developing->sources[record->shader].profile;
    return is_ours ? &developing->sources[record->shader] : NULL;
}

static int64_t place(const Placement *placement, uint64_t ticks) {
    return gpu_clock_to_host(&placement->clock, ticks, placement->valid_bits);
}

static uint32_t ticks_in(const WaveRecord *record) {
    return record->end - (uint32_t)record->start;
}

// Nothing promises that the device clock is that of timestamps. Where the waves show otherwise,
// they are stretched over the batch.
static Placement find_placement(const Developing *developing) {
    const ProfiledBatch *batch = developing->batch;
    const ObservedWork *work = &batch->work;
    Placement by_stamps = {batch->clock, work->valid_bits, false};
    int64_t start_ns = place(&by_stamps, work->first_ticks);
    int64_t end_ns = place(&by_stamps, work->last_ticks);

    uint64_t earliest = UINT64_MAX;
    uint64_t latest = 0;
    WaveRecord record;
    for (uint32_t number = developing->range.first; number != developing->range.end; number++) {
        if (read_record(developing, number, &record)) {
            uint64_t end = record.start + ticks_in(&record);
            earliest = record.start < earliest ? record.start : earliest;
            latest = end > latest ? end : latest;
        }
    }
    if (latest < earliest || (place(&by_stamps, earliest) >= start_ns - CLOCK_SLACK &&
                              place(&by_stamps, latest) <= end_ns + CLOCK_SLACK)) {
        return by_stamps;
    }

    Placement fitted = {
        .clock.period_ns = (double)(end_ns - start_ns) / (double)(latest - earliest + 1),
        .valid_bits = 64,
        .is_estimated = true,
    };
    gpu_clock_anchor(&fitted.clock, earliest, start_ns);
    return fitted;
}

static void publish_wave(const Source *source, const WaveRecord *record,
                         const Placement *placement) {
    Profile *profile = source->profile;
    int64_t start_ns = place(placement, record->start);
    int64_t ticks = ticks_in(record);
    WaveTimes *times = record->is_timed ? &profile->timed : &profile->untimed;
    times->count += record->weight;
    times->total_ticks += ticks * record->weight;

    publish(&(WaveRow){
        .shader_profile = profile->id,
        .frame = profile->frame,
        .event = find_event(source, start_ns),
        .pipeline = source->pipeline,
        .stage = profile->use.gauge->stage,
        .start_ns = start_ns,
        .duration_ns = (int64_t)((double)ticks * placement->clock.period_ns),
        .lanes = record->lanes,
        .weight = record->weight,
        .timed = record->is_timed,
        .rays = record->rays,
        .estimated = placement->is_estimated,
    });
}

static void publish_waves(const Developing *developing) {
    Placement placement = find_placement(developing);
    int64_t overwritten = 0;
    WaveRecord record;

    for (uint32_t number = developing->range.first; number != developing->range.end; number++) {
        const Source *source = read_record(developing, number, &record);
        if (source) {
            publish_wave(source, &record, &placement);
        }
        overwritten += record.number != number;
    }
    if (overwritten) {
        publish_loss("waves, overwritten in their log", overwritten);
    }
}

static void add_source(Developing *developing, const GaugeUse *use, Profile *profile) {
    Source *source = &developing->sources[use->gauge->number];
    *source = (Source){.profile = profile, .pipeline = use->pipeline};
    array_each (holder, &developing->batch->holders) {
        if (could_run(holder, use)) {
            count_loss(LOSS_NO_MEMORY, !array_try_add(&source->holders, holder));
        }
    }
}

static void develop(Device *device, Developing *developing, const ProfileRun *run) {
    const char *shards = profile_run_shards(run);
    for (const GaugeUse *use = run->uses; use < run->uses + run->count; use++) {
        Profile *profile =
            frame_profiles_add(&device->profiles, developing->batch->frame, *use, shards);
        if (profile) {
            add_source(developing, use, profile);
        }
        shards += gauge_size(use->gauge);
    }

    if (device->abilities.device_clock) {
        developing->log = device->gauges.wave_log.mapped;
        developing->range = profile_run_waves(run);
        publish_waves(developing);
    }
}

void develop_profile_run(Device *device, const ProfiledBatch *batch, const ProfileRun *run) {
    Developing developing = {.batch = batch, .source_count = 1};
    for (const GaugeUse *use = run->uses; use < run->uses + run->count; use++) {
        developing.source_count =
            (size_t)larger((int64_t)developing.source_count, use->gauge->number + 1);
    }
    developing.sources = calloc(developing.source_count, sizeof *developing.sources);
    if (!developing.sources) {
        count_loss(LOSS_NO_MEMORY, 1);
        return;
    }

    pthread_mutex_lock(&device->pictures_lock);
    develop(device, &developing, run);
    pthread_mutex_unlock(&device->pictures_lock);

    for (size_t number = 0; number < developing.source_count; number++) {
        array_free(&developing.sources[number].holders);
    }
    free(developing.sources);
}
