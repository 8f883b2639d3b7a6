#include "probe/gl/collect.h"

#include "base/clock.h"
#include "base/range.h"
#include "probe/core/stream.h"
#include "probe/gl/stamp.h"

#define LONGEST_WAIT (2 * SECOND)

// Such a driver may still be compiling for work that we flushed, which does not survive an exit.
#define LONGEST_SOFTWARE_WAIT (30 * SECOND)

enum {
    MAX_WAITING_BATCHES = 4096
};

// The GPU's clock drifts against the host's. GLES 2 cannot read it, and there gpu_clock_fit()
// alone places the work.
static void calibrate_if_due(Context *context) {
    Batches *batches = &context->batches;
    int64_t before = clock_now();
    if (before < batches->calibration_due_ns || !driver_has(&context->driver, (Since){32, 30})) {
        return;
    }

    GLint64 ticks = 0;
    context->driver.GetInteger64v(GL_TIMESTAMP, &ticks);
    int64_t half_call = (clock_now() - before) / 2;
    batches->calibration_due_ns = before + stream_polling_period();

    if (ticks) {
        gpu_clock_anchor(&batches->clock, (uint64_t)ticks, before + half_call);
        publish(&(CalibrationRow){
            .device = context->device->id,
            .time_ns = before + half_call,
            .uncertainty_ns = half_call,
        });
    }
}

void start_clock(Context *context) {
    context->batches.clock.period_ns = 1;
    if (context->driver.timestamp_bits) {
        check_disjoint(context);
        calibrate_if_due(context);
    }
}

// A stamp cannot precede an earlier one, though llvmpipe's may when no framebuffer is bound.
static void place_stamps(Context *context, Batch *batch) {
    GpuClock *clock = &context->batches.clock;
    ObservedWork work = {
        .first_ticks = batch->stamps.items[0].ticks,
        .last_ticks = array_last(&batch->stamps)->ticks,
        .valid_bits = (uint32_t)context->driver.timestamp_bits,
        .submitted_ns = batch->begun_ns,
        .seen_ns = clock_now(),
    };
    gpu_clock_fit(clock, &work);

    int64_t latest = INT64_MIN;
    array_each (stamp, &batch->stamps) {
        latest = larger(latest, gpu_clock_to_host(clock, stamp->ticks, work.valid_bits));
        stamp->time_ns = latest;
    }
}

// Queries finish in order, so a batch's last one speaks for all.
static bool collect_oldest(Context *context) {
    Batch *batch = context->batches.oldest;
    bool timed = batch->stamps.count && stamp_is_ready(context, array_last(&batch->stamps));
    if (batch->stamps.count && !timed && context->batches.count <= MAX_WAITING_BATCHES) {
        return false;
    }

    if (timed) {
        array_each (stamp, &batch->stamps) {
            read_stamp(context, stamp);
        }
        check_disjoint(context);
        timed = !batch->spoiled;
    }
    if (timed) {
        calibrate_if_due(context);
        place_stamps(context, batch);
    }

    add_overhead(OVERHEAD_TIMESTAMPS, (int64_t)batch->stamps.count);
    publish_oldest_batch(&context->batches, timed);
    return true;
}

static bool may_collect(const Context *context) {
    return has_uncollected(context) && !context->pauses;
}

static void collect_flushed(Context *context) {
    GLuint query_buffer = begin_reading_stamps(context);
    while (context->batches.oldest && collect_oldest(context)) {
    }
    end_reading_stamps(context, query_buffer);
    develop_snapshots(context);
}

// The flush sends a batch's last stamp after its work, where the program's own call did not.
static void collect_now(Context *context) {
    if (!may_collect(context)) {
        return;
    }

    int64_t start = clock_now();
    if (context->driver.timestamp_bits) {
        flush_unnoticed(context);
    }
    collect_flushed(context);
    add_overhead(OVERHEAD_PROGRAM_TIME, clock_now() - start);
}

void collect_finished(Context *context) {
    if (stream_control()->unhurried) {
        int64_t now = clock_now();
        if (now < context->batches.collection_due_ns) {
            return;
        }
        context->batches.collection_due_ns = now + HUD_PLOT_PERIOD;
    }
    collect_now(context);
}

void collect_remaining(Context *context) {
    int64_t deadline =
        clock_now() + (context->driver.is_software ? LONGEST_SOFTWARE_WAIT : LONGEST_WAIT);
    collect_now(context);
    while (may_collect(context) && clock_now() < deadline) {
        clock_sleep(200 * MICROSECOND);
        collect_flushed(context);
    }
}
