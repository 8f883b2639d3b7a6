#include "probe/core/worker.h"

#include "base/clock.h"
#include "base/range.h"
#include "probe/core/facts.h"
#include "probe/core/lock.h"
#include "probe/core/stream.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

#define BRISK_PERIOD (2 * MILLISECOND)
#define IDLE_PERIOD (20 * MILLISECOND)
#define IDLE_AFTER SECOND
#define LONGEST_WAIT_AT_EXIT (3 * SECOND) // longer than a capture waits for room
#define SHORTEST_UNHURRIED_PERIOD (10 * MILLISECOND)
#define LONGEST_UNHURRIED_PERIOD (100 * MILLISECOND)

enum {
    IDS_PER_UNHURRIED_TURN = 256
};

static struct {
    pthread_mutex_t lock; // held while any job runs
    pthread_cond_t has_jobs;
    Job *jobs;
    bool started;
} worker = {.lock = PTHREAD_MUTEX_INITIALIZER, .has_jobs = PTHREAD_COND_INITIALIZER};

static bool run_jobs(bool exiting) {
    bool busy = false;
    for (Job *job = worker.jobs; job; job = job->next) {
        busy |= job->run(job->context, exiting);
    }
    return busy;
}

// Waking costs more than a small turn does, so where results can wait, they are left to pile up.
// The ids given out since the last turn tell how fast they do.
static int64_t unhurried_period(int64_t last_period) {
    static Id last_id;
    Id id = new_id();
    int64_t period = last_period * IDS_PER_UNHURRIED_TURN / (id - last_id);
    last_id = id;
    return larger(smaller(period, LONGEST_UNHURRIED_PERIOD), SHORTEST_UNHURRIED_PERIOD);
}

static void *work(void *unused) {
    (void)unused;
    pthread_setname_np(pthread_self(), "strobo");
    stream_wait_for_room(true);
    int64_t last_busy = clock_now();
    int64_t counted_cpu = 0;
    int64_t period = 0;

    for (;;) {
        pthread_mutex_lock(&worker.lock);
        while (!worker.jobs) {
            pthread_cond_wait(&worker.has_jobs, &worker.lock);
        }
        if (run_jobs(false)) {
            last_busy = clock_now();
        }
        pthread_mutex_unlock(&worker.lock);

        int64_t cpu = clock_read(CLOCK_THREAD_CPUTIME_ID);
        add_overhead(OVERHEAD_WORKER_TIME, cpu - counted_cpu);
        counted_cpu = cpu;

        if (stream_control()->unhurried) {
            period = unhurried_period(period);
        } else {
            period = clock_now() - last_busy < IDLE_AFTER ? BRISK_PERIOD : IDLE_PERIOD;
        }
        clock_sleep(period);
    }
    return NULL;
}

// Drivers tear themselves down in later exit handlers, so no job may run after this one. The wait
// is bounded because exit() may come from a signal handler that interrupted the lock's owner.
static void finish_at_exit(void) {
    if (lock_within(&worker.lock, LONGEST_WAIT_AT_EXIT)) {
        stream_wait_for_room(true);
        run_jobs(true);
        worker.jobs = NULL;
        pthread_mutex_unlock(&worker.lock);
    }
}

// A fork waits for the running job, so that the child inherits none of its locks.
static void before_fork(void) {
    pthread_mutex_lock(&worker.lock);
}

static void after_fork_in_parent(void) {
    pthread_mutex_unlock(&worker.lock);
}

static void after_fork_in_child(void) {
    worker.jobs = NULL;
    worker.started = false;
    pthread_cond_init(&worker.has_jobs, NULL);
    pthread_mutex_unlock(&worker.lock);
}

static void watch_forks(void) {
    pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
}

static bool start_thread(void) {
    // The thread inherits this mask, so the program's signals never land on it.
    sigset_t all;
    sigset_t previous;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous);

    pthread_t thread;
    bool started = pthread_create(&thread, NULL, work, NULL) == 0;
    pthread_sigmask(SIG_SETMASK, &previous, NULL);

    if (started) {
        pthread_detach(thread);
    } else {
        publish_notice(NOTICE_MISSING,
                       "The probe could not start its thread; GPU times may be late "
                       "or absent.");
    }
    return started;
}

void worker_add(Job *job) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_forks);

    // Exit handlers run newest first, so this one precedes those of the driver that has just been
    // loaded. Only the first jobs add one, since handlers cannot be taken back.
    static _Atomic int handlers;
    if (handlers < 16) {
        handlers++;
        atexit(finish_at_exit);
    }

    pthread_mutex_lock(&worker.lock);
    job->next = worker.jobs;
    worker.jobs = job;
    worker.started = worker.started || start_thread();
    pthread_cond_signal(&worker.has_jobs);
    pthread_mutex_unlock(&worker.lock);
}

void worker_remove(Job *job) {
    pthread_mutex_lock(&worker.lock);
    for (Job **link = &worker.jobs; *link; link = &(*link)->next) {
        if (*link == job) {
            *link = job->next;
            break;
        }
    }
    pthread_mutex_unlock(&worker.lock);
}
