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
    pthread_t thread;
    CounterOptions options;

    // The thread's own.
    Meter meter;
    Subjects followed;
    bool has_work;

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

// Sleeps until a sample is due and there is a reason to take it. False if it is time to stop.
static bool await_turn(Sampler *sampler, int64_t due_ns, bool *must_follow) {
    pthread_mutex_lock(&sampler->lock);
    while (!sampler->must_stop && !sampler->has_work && !sampler->has_new_subjects) {
        pthread_cond_wait(&sampler->changed, &sampler->lock);
    }
    while (!sampler->must_stop && await_change(sampler, due_ns)) {
    }

    *must_follow = sampler->has_new_subjects;
    sampler->has_new_subjects = false;
    sampler->followed.count = 0;
    array_append(&sampler->followed, sampler->subjects.items, sampler->subjects.count);
    bool goes_on = !sampler->must_stop;
    pthread_mutex_unlock(&sampler->lock);
    return goes_on;
}

static void *run(void *context) {
    Sampler *sampler = context;
    Meter *meter = &sampler->meter;
    const Source *source = meter->source;
    int64_t period_ns = larger(counter_period(meter->options), source->shortest_period_ns);

    sampler->has_work = source->follow(meter, &sampler->followed);
    int64_t due_ns = 0;
    for (bool goes_on = true, must_follow; goes_on;) {
        hand_over(sampler, RUNNING);
        goes_on = await_turn(sampler, due_ns, &must_follow);
        if (must_follow) {
            sampler->has_work = source->follow(meter, &sampler->followed);
        }

        int64_t now_ns = clock_now();
        if (sampler->has_work) {
            source->sample(meter, now_ns);
        }

        // The beat is kept, but turns that were missed are not made up for.
        due_ns = (now_ns - due_ns < period_ns / 2 ? due_ns : now_ns) + period_ns;
    }

    source->close(meter);
    hand_over(sampler, STOPPED);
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
        .options = *options,
        .meter = meter_make(source, &sampler->options, ""),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
    };
    if (!start_thread(sampler)) {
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

void sampler_take(Sampler *sampler, Readings *readings) {
    Readings emptied = *readings;
    emptied.samples.count = emptied.complaints.count = 0;

    pthread_mutex_lock(&sampler->lock);
    *readings = sampler->ready;
    sampler->ready = emptied;
    pthread_mutex_unlock(&sampler->lock);
}

bool sampler_stop(Sampler *sampler) {
    pthread_mutex_lock(&sampler->lock);
    sampler->must_stop = true;
    pthread_cond_broadcast(&sampler->changed);
    pthread_mutex_unlock(&sampler->lock);
    return await_stage(sampler, STOPPED, PATIENCE_TO_STOP);
}

void sampler_free(Sampler *sampler) {
    pthread_join(sampler->thread, NULL);
    meter_free(&sampler->meter);
    array_free(&sampler->followed);
    array_free(&sampler->subjects);
    readings_free(&sampler->ready);
    free(sampler);
}
