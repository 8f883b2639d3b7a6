// Each process's CPU time and resident memory.
#include "base/small_file.h"
#include "counters/source.h"

#include <unistd.h>

typedef struct {
    Subject subject;
    clockid_t clock;
    int sizes; // its statm
    int64_t cpu_ns;
    int64_t read_ns; // when that was read; 0 for never
} Watched;

typedef Array(Watched) WatchList;

static void close_all(Meter *meter) {
    WatchList *list = meter->state;
    array_each (watched, list) {
        if (watched->sizes >= 0) {
            close(watched->sizes);
        }
    }
    array_free(list);
}

// Takes the subject out of the meter's list, or else starts on it. False if it is out of reach.
static bool take_watched(Meter *meter, Subject subject, Watched *taken) {
    array_each (watched, (WatchList *)meter->state) {
        if (watched->subject.process == subject.process) {
            *taken = *watched;
            watched->sizes = -1;
            return true;
        }
    }

    *taken = (Watched){.subject = subject};
    return clock_getcpuclockid(subject.pid, &taken->clock) == 0 &&
           (taken->sizes = open_small_file("%s/proc/%d/statm", meter->root, subject.pid)) >= 0;
}

static bool follow(Meter *meter, const Subjects *subjects) {
    WatchList list = {0};
    array_each (subject, subjects) {
        Watched watched;
        if (take_watched(meter, *subject, &watched)) {
            array_add(&list, watched);
        }
    }

    close_all(meter);
    *(WatchList *)meter->state = list;
    return list.count;
}

// The second of the file's numbers counts resident pages. A process that has ended has none.
static int64_t resident_bytes(const Watched *watched) {
    char text[128];
    read_small_file(watched->sizes, text, sizeof text);
    return strtoll(text + strcspn(text, " "), NULL, 10) * sysconf(_SC_PAGESIZE);
}

static void sample_one(Meter *meter, Watched *watched, int64_t now_ns) {
    Id process = watched->subject.process;
    int64_t cpu_ns = clock_read(watched->clock);
    int64_t bytes = resident_bytes(watched);
    if (bytes <= 0 || cpu_ns < watched->cpu_ns) {
        return;
    }

    meter_add(meter, (Sample){.process = process,
                              .name = "process_rss",
                              .unit = "bytes",
                              .time_ns = now_ns,
                              .value = (double)bytes});
    if (watched->read_ns) {
        int64_t elapsed_ns = now_ns - watched->read_ns;
        meter_add(meter,
                  (Sample){.process = process,
                           .name = "process_cpu",
                           .unit = "%",
                           .time_ns = watched->read_ns,
                           .duration_ns = elapsed_ns,
                           .value = 100 * (double)(cpu_ns - watched->cpu_ns) / (double)elapsed_ns});
    }
    watched->cpu_ns = cpu_ns;
    watched->read_ns = now_ns;
}

static void sample(Meter *meter, int64_t now_ns) {
    array_each (watched, (WatchList *)meter->state) {
        sample_one(meter, watched, now_ns);
    }
}

const Source process_source = {
    .id = SOURCE_PROCESS,
    .title = "process",
    .state_size = sizeof(WatchList),

    // The kernel adds to a running thread's time only at each tick of its scheduler.
    .shortest_period_ns = 10 * MILLISECOND,
    .never_blocks = true,
    .absence = {"/proc cannot be read.", "Mount /proc."},
    .follow = follow,
    .sample = sample,
    .close = close_all,
};
