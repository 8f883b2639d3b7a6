#include "record/cpu/threads.h"

#include "base/clock.h"
#include "base/small_file.h"

#include <dirent.h>
#include <stdio.h>

// Shorter waits are many, and mostly over before they could be looked at.
#define WAIT_WORTH_A_LOOK MILLISECOND

// So that a growing trace, and the flight recorder, have a state before it ends.
#define LONGEST_SPAN (250 * MILLISECOND)

void process_report_name(WatchedProcess *process, pid_t tid, const char *name) {
    Observation naming = {.kind = SEEN_NAME, .process = process->id, .tid = tid};
    snprintf(naming.name, sizeof naming.name, "%.*s", (int)strcspn(name, "\n"), name);
    array_add(process->seen, naming);
}

static void read_name(WatchedProcess *process, pid_t tid) {
    char name[64];
    if (read_task_line(process->code.pid, tid, "comm", name, sizeof name)) {
        process_report_name(process, tid, name);
    }
}

static WatchedThread *thread_of(WatchedProcess *process, pid_t tid, int64_t now_ns) {
    array_each (thread, &process->threads) {
        if (thread->tid == tid) {
            return thread;
        }
    }
    read_name(process, tid);
    array_add(&process->threads, (WatchedThread){tid, SEEN_RUNNING, .since_ns = now_ns});
    return array_last(&process->threads);
}

static void report_state(WatchedProcess *process, WatchedThread *thread, int64_t end_ns) {
    if (end_ns <= thread->since_ns) {
        return;
    }

    Observation span = {
        .kind = thread->state,
        .process = process->id,
        .tid = thread->tid,
        .start_ns = thread->since_ns,
        .duration_ns = end_ns - thread->since_ns,
    };

    // A thread that woke before it was looked at was found in a later wait.
    if (thread->looked_ns <= end_ns) {
        array_append(&span.sites, thread->sites.items, thread->sites.count);
    }
    array_add(process->seen, span);
    thread->since_ns = end_ns;
}

static void look_at(const WatchedProcess *process, WatchedThread *thread) {
    thread->sites = unwind_sleeper(&process->code, thread->tid);
    thread->looked_ns = clock_now();
}

void process_watch(WatchedProcess *process, CodeFiles *files, int64_t now_ns) {
    char path[64];
    code_map_read(&process->code, files);
    snprintf(path, sizeof path, "/proc/%d/task", (int)process->code.pid);
    DIR *tasks = opendir(path);
    if (!tasks) {
        return;
    }

    for (const struct dirent *entry; (entry = readdir(tasks));) {
        if (*entry->d_name != '.') {
            WatchedThread *thread = thread_of(process, atoi(entry->d_name), now_ns);
            look_at(process, thread);
            thread->state = thread->sites.count ? SEEN_WAITING : SEEN_RUNNING;
        }
    }
    closedir(tasks);
}

void process_take_switch(WatchedProcess *process, const KernelReport *report) {
    WatchedThread *thread = thread_of(process, report->tid, report->time_ns);
    report_state(process, thread, report->time_ns);
    array_free(&thread->sites);
    thread->looked_ns = 0;

    if (report->kind == REPORT_EXIT) {
        *thread = process->threads.items[--process->threads.count];
    } else if (report->kind == REPORT_SWITCH_IN) {
        thread->state = SEEN_RUNNING;
    } else {
        thread->state = report->kind == REPORT_PREEMPTION ? SEEN_PREEMPTED : SEEN_WAITING;
    }
}

void process_look_around(WatchedProcess *process, int64_t now_ns) {
    array_each (thread, &process->threads) {
        int64_t length = now_ns - thread->since_ns;
        if (thread->state == SEEN_WAITING && !thread->looked_ns && length >= WAIT_WORTH_A_LOOK) {
            look_at(process, thread);
        } else if (length >= LONGEST_SPAN) {
            report_state(process, thread, now_ns);
        }
    }
}

void process_forget(WatchedProcess *process, int64_t now_ns) {
    array_each (thread, &process->threads) {
        report_state(process, thread, now_ns);
        array_free(&thread->sites);
    }
    array_free(&process->threads);
    array_free(&process->code.mappings);
}
