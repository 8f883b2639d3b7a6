#include "counters/sampler.h"

#include "base/range.h"

#include <pthread.h>
#include <signal.h>

#define PATIENCE_TO_START (15 * SECOND)
#define PATIENCE_TO_STOP (3 * SECOND)

typedef enum {
    STARTING,
    RUNNING,
    STOPPED,
} Stage;

struct Sampler {
    bool has_thread;
    pthread_t thread;
    CounterOptions options;
    _Atomic int64_t rest_ns;

    // For whichever thread runs the source.
    Meter meter;
    Subjects followed;
    bool has_work;
    int64_t due_ns;

    // Never held across a call of the source.
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Stage stage;
    bool must_stop;
    bool has_new_subjects;
    Subjects subjects;
    Readings ready;
};

// With the lock held. False once the deadline has passed.
static bool await_change(Sampler *sampler, int64_t deadline_ns) {
    struct timespec until = {.tv_sec = deadline_ns / SECOND, .tv_nsec = deadline_ns % SECOND};
    return pthread_cond_clockwait(&sampler->changed, &sampler->lock, CLOCK_MONOTONIC, &until) == 0;
}

static bool await_stage(Sampler *sampler, Stage stage, int64_t patience_ns) {
    int64_t deadline_ns = clock_now() + patience_ns;
    pthread_mutex_lock(&sampler->lock);
    while (sampler->stage < stage && await_change(sampler, deadline_ns)) {
    }
    bool reached = sampler->stage >= stage;
    pthread_mutex_unlock(&sampler->lock);
    return reached;
}

static void hand_over(Sampler *sampler, Stage stage) {
    Readings *fresh = &sampler->meter.readings;
    pthread_mutex_lock(&sampler->lock);
    array_append(&sampler->ready.samples, fresh->samples.items, fresh->samples.count);
    array_append(&sampler->ready.complaints, fresh->complaints.items, fresh->complaints.count);
    sampler->stage = stage;
    pthread_cond_broadcast(&sampler->changed);
    pthread_mutex_unlock(&sampler->lock);
    fresh->samples.count = fresh->complaints.count = 0;
}

static void open_source(Sampler *sampler) {
    sampler->has_work = sampler->meter.source->follow(&sampler->meter, &sampler->followed);
    hand_over(sampler, RUNNING);
}

static void close_source(Sampler *sampler) {
    sampler->meter.source->close(&sampler->meter);
    hand_over(sampler, STOPPED);
}

// False if they are the same as before.
static bool renew_subjects(Sampler *sampler) {
    pthread_mutex_lock(&sampler->lock);
    bool are_new = sampler->has_new_subjects;
    sampler->has_new_subjects = false;
    sampler->followed.count = 0;
    array_append(&sampler->followed, sampler->subjects.items, sampler->subjects.count);
    pthread_mutex_unlock(&sampler->lock);
    return are_new;
}

static void take_turn(Sampler *sampler) {
    Meter *meter = &sampler->meter;
    const Source *source = meter->source;
    if (renew_subjects(sampler)) {
        sampler->has_work = source->follow(meter, &sampler->followed);
    }

    int64_t now_ns = clock_now();
    if (sampler->has_work) {
        source->sample(meter, now_ns);
    }
    hand_over(sampler, RUNNING);

    // The beat is kept, but turns that were missed are not made up for.
    int64_t period_ns = larger(meter_turn_period(meter), sampler->rest_ns);
    bool is_on_beat = now_ns - sampler->due_ns < period_ns / 2;
    sampler->due_ns = (is_on_beat ? sampler->due_ns : now_ns) + period_ns;
}

static bool has_reason_for_turn(const Sampler *sampler) {
    return sampler->has_work || sampler->has_new_subjects;
}

// False if the turn is to be the last.
static bool await_turn(Sampler *sampler) {
    pthread_mutex_lock(&sampler->lock);
    while (!sampler->must_stop && !has_reason_for_turn(sampler)) {
        pthread_cond_wait(&sampler->changed, &sampler->lock);
    }
    while (!sampler->must_stop && await_change(sampler, sampler->due_ns)) {
    }
    bool goes_on = !sampler->must_stop;
    pthread_mutex_unlock(&sampler->lock);
    return goes_on;
}

static void *run(void *sampler) {
    open_source(sampler);
    for (bool goes_on = true; goes_on;) {
        goes_on = await_turn(sampler);
        take_turn(sampler);
    }
    close_source(sampler);
    return NULL;
}

// The thread, and any that a driver starts from it, must leave all signals to the recorder.
static bool start_thread(Sampler *sampler) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = pthread_create(&sampler->thread, NULL, run, sampler) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

Sampler *sampler_start(const Source *source, const CounterOptions *options) {
    Sampler *sampler = allocate(1, sizeof *sampler);
    *sampler = (Sampler){
        .has_thread = !source->never_blocks,
        .options = *options,
        .meter = meter_make(source, &sampler->options, ""),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
    };
    if (!sampler->has_thread) {
        open_source(sampler);
    } else if (!start_thread(sampler)) {
        meter_free(&sampler->meter);
        free(sampler);
        return NULL;
    }

    if (is_source_named(options, source->id)) {
        await_stage(sampler, RUNNING, PATIENCE_TO_START);
    }
    return sampler;
}

void sampler_follow(Sampler *sampler, const Subjects *subjects) {
    pthread_mutex_lock(&sampler->lock);
    sampler->subjects.count = 0;
    array_append(&sampler->subjects, subjects->items, subjects->count);
    sampler->has_new_subjects = true;
    pthread_cond_broadcast(&sampler->changed);
    pthread_mutex_unlock(&sampler->lock);
}

void sampler_set_rest(Sampler *sampler, int64_t rest_ns) {
    if (!is_source_named(&sampler->options, sampler->meter.source->id)) {
        sampler->rest_ns = rest_ns;
    }
}

void sampler_tick(Sampler *sampler) {
    if (!sampler->has_thread && has_reason_for_turn(sampler) && clock_now() >= sampler->due_ns) {
        take_turn(sampler);
    }
}

void sampler_take(Sampler *sampler, Readings *readings) {
    Readings emptied = *readings;
    emptied.samples.count = emptied.complaints.count = 0;

    pthread_mutex_lock(&sampler->lock);
    *readings = sampler->ready;
    sampler->ready = emptied;
    pthread_mutex_unlock(&sampler->lock);
}

bool sampler_stop(Sampler *sampler) {
    if (!sampler->has_thread) {
        close_source(sampler);
        return true;
    }

    pthread_mutex_lock(&sampler->lock);
    sampler->must_stop = true;
    pthread_cond_broadcast(&sampler->changed);
    pthread_mutex_unlock(&sampler->lock);
    return await_stage(sampler, STOPPED, PATIENCE_TO_STOP);
}

void sampler_free(Sampler *sampler) {
    if (sampler->has_thread) {
        pthread_join(sampler->thread, NULL);
    }
    meter_free(&sampler->meter);
    array_free(&sampler->followed);
    array_free(&sampler->subjects);
    readings_free(&sampler->ready);
    free(sampler);
}
