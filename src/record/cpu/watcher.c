#include "record/cpu/watcher.h"

#include "base/clock.h"
#include "record/cpu/threads.h"

#include <stdatomic.h>

#define POLL_PERIOD (2 * MILLISECOND)

enum {
    LONGEST_BACKLOG = 1 << 18
};

typedef struct {
    Id process;
    pid_t pid; // 0 if it has left
} Change;

typedef Array(Change) Changes;

struct Watcher {
    pthread_t thread;
    atomic_bool stopping;
    pthread_mutex_t lock; // for `changes`
    Changes changes;

    CpuEvents *events;
    CodeFiles *files;
    Handover *output;
    bool is_behind; // the namer is
    int64_t lost;
    Array(WatchedProcess) processes;
    Array(KernelReport) switches;
    Observations seen;
};

static WatchedProcess *find_process(const Watcher *watcher, pid_t pid) {
    array_each (process, &watcher->processes) {
        if (process->code.pid == pid) {
            return process;
        }
    }
    return NULL;
}

static void forget(Watcher *watcher, WatchedProcess *process) {
    process_forget(process, clock_now());
    *process = watcher->processes.items[--watcher->processes.count];
}

// After an exec, the same pid joins as another process.
static void admit(Watcher *watcher, Change change) {
    WatchedProcess *earlier = find_process(watcher, change.pid);
    if (earlier) {
        forget(watcher, earlier);
    }
    array_add(&watcher->processes,
              (WatchedProcess){change.process, {.pid = change.pid}, .seen = &watcher->seen});
    process_watch(array_last(&watcher->processes), watcher->files, clock_now());
}

static void dismiss(Watcher *watcher, Change change) {
    array_each (process, &watcher->processes) {
        if (process->id == change.process) {
            forget(watcher, process);
            return;
        }
    }
}

static void take_report(void *context, const KernelReport *report) {
    Watcher *watcher = context;
    WatchedProcess *process = find_process(watcher, report->pid);
    watcher->lost += report->lost;
    if (!process || report->kind == REPORT_LOSS) {
        return;
    }

    if (report->kind == REPORT_MAPPING) {
        code_map_add(&process->code, watcher->files, &report->mapping);
    } else if (report->kind == REPORT_NAME) {
        process_report_name(process, report->tid, report->name);
    } else if (report->kind == REPORT_SAMPLE) {
        array_add(&watcher->seen, (Observation){
                                      .kind = SEEN_SAMPLE,
                                      .process = process->id,
                                      .tid = report->tid,
                                      .start_ns = report->time_ns,
                                      .sites = unwind(&process->code, &report->thread),
                                  });
    } else {
        array_add(&watcher->switches, *report);
    }
}

static int by_time(const void *left, const void *right) {
    return ORDER(((const KernelReport *)left)->time_ns, ((const KernelReport *)right)->time_ns);
}

// One that came while the rings were being read may have an earlier one that is still unread.
static void take_switches(Watcher *watcher, int64_t until_ns) {
    size_t kept = 0;
    array_sort(&watcher->switches, by_time);
    array_each (report, &watcher->switches) {
        WatchedProcess *process = find_process(watcher, report->pid);
        if (report->time_ns > until_ns) {
            watcher->switches.items[kept++] = *report;
        } else if (process) {
            process_take_switch(process, report);
        }
    }
    watcher->switches.count = kept;
}

static void pass_on(Watcher *watcher) {
    if (watcher->is_behind) {
        watcher->lost += (int64_t)watcher->seen.count;
        array_each (observation, &watcher->seen) {
            array_free(&observation->sites);
        }
        watcher->seen.count = 0;
    }
    if (watcher->lost && (!watcher->is_behind || watcher->stopping)) {
        array_add(&watcher->seen, (Observation){.kind = SEEN_LOSS, .duration_ns = watcher->lost});
        watcher->lost = 0;
    }
    watcher->is_behind = hand_over(watcher->output, &watcher->seen) > LONGEST_BACKLOG;
}

static void take_turn(Watcher *watcher) {
    pthread_mutex_lock(&watcher->lock);
    Changes changes = watcher->changes;
    watcher->changes = (Changes){0};
    pthread_mutex_unlock(&watcher->lock);

    array_each (change, &changes) {
        if (change->pid) {
            admit(watcher, *change);
        }
    }

    int64_t now = clock_now();
    cpu_events_read(watcher->events, take_report, watcher);
    take_switches(watcher, now);
    array_each (process, &watcher->processes) {
        process_look_around(process, now);
    }

    array_each (change, &changes) {
        if (!change->pid) {
            dismiss(watcher, *change);
        }
    }
    array_free(&changes);
    pass_on(watcher);
}

static void *watch(void *context) {
    Watcher *watcher = context;
    while (!watcher->stopping) {
        take_turn(watcher);
        clock_sleep(POLL_PERIOD);
    }
    take_turn(watcher);
    return NULL;
}

Watcher *watcher_start(CpuEvents *events, CodeFiles *files, Handover *output) {
    Watcher *watcher = allocate(1, sizeof *watcher);
    watcher->events = events;
    watcher->files = files;
    watcher->output = output;
    pthread_mutex_init(&watcher->lock, NULL);
    if (pthread_create(&watcher->thread, NULL, watch, watcher) != 0) {
        out_of_memory();
    }
    return watcher;
}

void watcher_add(Watcher *watcher, Id process, pid_t pid) {
    pthread_mutex_lock(&watcher->lock);
    array_add(&watcher->changes, (Change){process, pid});
    pthread_mutex_unlock(&watcher->lock);
}

void watcher_remove(Watcher *watcher, Id process) {
    watcher_add(watcher, process, 0);
}

void watcher_stop(Watcher *watcher) {
    watcher->stopping = true;
    pthread_join(watcher->thread, NULL);
    array_free(&watcher->processes);
    array_free(&watcher->switches);
    array_free(&watcher->seen);
    free(watcher);
}
