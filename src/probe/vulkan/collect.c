#include "probe/vulkan/collect.h"

#include "base/clock.h"
#include "probe/core/intern.h"
#include "probe/core/lock.h"
#include "probe/core/stream.h"
#include "probe/core/worker.h"
#include "probe/vulkan/capture/develop.h"
#include "probe/vulkan/events.h"
#include "probe/vulkan/performance/performance.h"

#define LAST_WAIT (2 * SECOND)
#define WAIT_FOR_WORKER (100 * MICROSECOND)

// The log entries that one wait of the program's may spend its time on: some microseconds' worth.
enum {
    WEIGHT_PER_WAIT = 256
};

// Where no trace is written, a crash loses nothing, and the worker publishes many at once for less.
enum {
    UNHURRIED_SUBMISSIONS = 64
};

typedef enum {
    RUNNING,
    FINISHED,
    FAILED
} Progress;

static Progress poll_fence(const Submission *submission) {
    Device *device = submission->queue->device;
    if (!submission->fence_is_pending) {
        return device->lost ? FAILED : RUNNING;
    }

    VkResult result =
        device_check(device, device->next.GetFenceStatus(device->handle, submission->fence));
    if (result == VK_NOT_READY) {
        return device->lost ? FAILED : RUNNING;
    }
    return result == VK_SUCCESS ? FINISHED : FAILED;
}

static void read_stamps(const Device *device, Execution *execution) {
    uint64_t *results = (uint64_t *)execution->results;
    execution->needs_host_read = false;

    array_each (run, &execution->recording->runs) {
        if (device->next.GetQueryPoolResults(device->handle, run->pool, run->first, run->count,
                                             run->count * sizeof *results, results, sizeof *results,
                                             VK_QUERY_RESULT_64_BIT) != VK_SUCCESS) {
            execution->results = NULL;
        }
        results += run->count;
    }
}

static void read_on_host(const Device *device, Execution *execution) {
    if (execution->needs_host_read) {
        read_stamps(device, execution);
    }
    if (execution->unread_counts) {
        performance_read(execution);
    }
}

static void develop_presented(const Submission *submission, bool finished) {
    ShotContext context = {.frame = submission->presented_frame, .name = intern_text("presented")};
    array_each (shot, &submission->shots) {
        const void *copy = finished && shot->staging ? shot->staging->mapped : NULL;
        develop_shots(submission->queue->device, &context, shot, &copy, 1);
    }
}

static void publish_first(Queue *queue, Progress progress) {
    pthread_mutex_lock(&queue->lock);
    Submission *submission = submissions_take(&queue->running);
    pthread_mutex_unlock(&queue->lock);

    array_each (execution, &submission->executions) {
        if (progress != FINISHED || execution->clashes != execution->recording->clashes) {
            execution->results = NULL;
            execution->profile = NULL;
        } else {
            read_on_host(queue->device, execution);
        }
    }

    publish_events(submission);
    count_in_flight(-1);
    if (submission->presented_frame) {
        develop_presented(submission, progress == FINISHED);
    }
    if (progress != RUNNING) {
        submission_drop_work(submission);
    }
    submissions_append(&queue->published, submission);
}

// The first from there on that has a fence of ours, which covers those before it. With the queue's
// lock held.
static const Submission *witness_of(const Submission *submission) {
    while (stream_control()->unhurried && !submission->fence_is_pending && submission->next) {
        submission = submission->next;
    }
    return submission;
}

// The oldest submission that is not yet published, or NULL. One that trails outlasts the program's
// fence, though not the next submission's.
static const Submission *first_running(Queue *queue, Progress *progress) {
    pthread_mutex_lock(&queue->lock);
    const Submission *submission = queue->running.first;
    bool known_finished =
        submission && submission->serial + submission->trails <= queue->finished_serial;
    const Submission *witness = submission && !known_finished ? witness_of(submission) : NULL;
    pthread_mutex_unlock(&queue->lock);

    *progress = known_finished ? FINISHED : witness ? poll_fence(witness) : RUNNING;
    return submission;
}

static bool is_reusable(const Submission *submission) {
    return !submission->fence_is_pending ? submission->executions.count == 0
                                         : poll_fence(submission) != RUNNING;
}

static bool recycle_oldest(Queue *queue) {
    bool is_due = queue->published.first && is_reusable(queue->published.first);
    if (is_due) {
        submission_recycle(submissions_take(&queue->published));
    }
    return is_due;
}

void collect_spare(Queue *queue) {
    if (!queue->spare_count && pthread_mutex_trylock(&queue->collecting) == 0) {
        recycle_oldest(queue);
        pthread_mutex_unlock(&queue->collecting);
    }
}

static bool collect_queue(Queue *queue, bool gives_up) {
    pthread_mutex_lock(&queue->collecting);
    bool busy = queue->published.first;

    int64_t deadline = clock_now() + LONGEST_TURN;
    Progress progress;
    while (first_running(queue, &progress)) {
        busy = true;
        if (!gives_up && (progress == RUNNING || clock_now() > deadline)) {
            break;
        }
        publish_first(queue, progress);
    }
    while (!gives_up && recycle_oldest(queue)) {
    }

    pthread_mutex_unlock(&queue->collecting);
    return busy;
}

// Waits for the last running submission of each queue that is of that sort.
static void await_last(Device *device, bool (*matters)(const Submission *submission)) {
    for (Queue *queue = device->queues; queue; queue = queue->next) {
        pthread_mutex_lock(&queue->collecting);
        pthread_mutex_lock(&queue->lock);
        VkFence last = VK_NULL_HANDLE;
        for (const Submission *each = queue->running.first; each; each = each->next) {
            last = matters(each) ? each->fence : last;
        }
        pthread_mutex_unlock(&queue->lock);

        if (last && !device->lost) {
            device->next.WaitForFences(device->handle, 1, &last, VK_TRUE, LAST_WAIT);
        }
        pthread_mutex_unlock(&queue->collecting);
    }
}

static bool copies_presented(const Submission *submission) {
    return submission->presented_frame;
}

static bool trails(const Submission *submission) {
    return submission->trails;
}

void await_presented_copies(Device *device) {
    await_last(device, copies_presented);
}

bool collect_on_worker(Device *device, bool exiting) {
    if (exiting) {
        await_last(device, trails);
    }

    bool busy = false;
    for (Queue *queue = device->queues; queue; queue = queue->next) {
        busy |= collect_queue(queue, exiting);
    }
    return busy;
}

static void wait_for_all(const Device *device, const SubmissionList *list, int64_t deadline) {
    for (const Submission *submission = list->first; submission; submission = submission->next) {
        int64_t patience = deadline - clock_now();
        if (submission->fence_is_pending && !device->lost && patience > 0) {
            device->next.WaitForFences(device->handle, 1, &submission->fence, VK_TRUE,
                                       (uint64_t)patience);
        }
    }
}

// The program's work is over by now, but our fence may trail its own by a moment.
void collect_everything(Device *device) {
    int64_t deadline = clock_now() + LAST_WAIT;
    stream_wait_for_room(true);

    for (Queue *queue = device->queues; queue; queue = queue->next) {
        wait_for_all(device, &queue->published, deadline);
        wait_for_all(device, &queue->running, deadline);
        collect_queue(queue, true);
        for (Submission *submission; (submission = submissions_take(&queue->published));) {
            submission_recycle(submission);
        }
    }
    stream_wait_for_room(false);
}

static bool proves_finished(const Finished *finished, const Submission *submission) {
    bool proved = finished->device_is_idle || finished->idle_queue == submission->queue;
    for (uint32_t index = 0; !proved && index < finished->fence_count; index++) {
        proved = finished->fences[index] == submission->program_fence;
    }
    return proved && submission->submitted_ns < finished->began_ns;
}

// With the queue's lock held.
static bool suits_program_thread(const Queue *queue, const Submission *oldest) {
    bool can_wait =
        stream_control()->unhurried && queue->last_serial - oldest->serial < UNHURRIED_SUBMISSIONS;
    return oldest->weight < WEIGHT_PER_WAIT && !can_wait;
}

// False if the queue has nothing running for the program's thread to publish. A fence covers all
// that was submitted before it.
static bool note_finished(Queue *queue, const Finished *finished) {
    pthread_mutex_lock(&queue->lock);
    const Submission *submission = queue->running.first;
    bool any = submission && suits_program_thread(queue, submission);

    for (int looked = 0; submission && looked < WEIGHT_PER_WAIT; looked++) {
        if (submission->serial > queue->finished_serial && proves_finished(finished, submission)) {
            queue->finished_serial = submission->serial;
        }
        submission = submission->next;
    }
    pthread_mutex_unlock(&queue->lock);
    return any;
}

static void collect_briefly(Queue *queue) {
    if (!lock_within(&queue->collecting, WAIT_FOR_WORKER)) {
        return;
    }

    size_t weight = 0;
    Progress progress;
    for (const Submission *first; (first = first_running(queue, &progress));) {
        weight += first->weight + 1;
        if (progress != FINISHED || weight > WEIGHT_PER_WAIT) {
            break;
        }
        publish_first(queue, progress);
    }
    pthread_mutex_unlock(&queue->collecting);
}

void collect_after_wait(Device *device, const Finished *finished) {
    int64_t start = clock_now();
    for (Queue *queue = device->queues; queue; queue = queue->next) {
        if (note_finished(queue, finished)) {
            collect_briefly(queue);
        }
    }
    add_overhead(OVERHEAD_PROGRAM_TIME, clock_now() - start);
}

static void read_runs_of(Queue *queue, const Recording *recording) {
    pthread_mutex_lock(&queue->collecting);
    pthread_mutex_lock(&queue->lock);
    Submission *submission = queue->running.first;
    const Submission *last = queue->running.last;
    pthread_mutex_unlock(&queue->lock);

    for (; submission; submission = submission == last ? NULL : submission->next) {
        array_each (execution, &submission->executions) {
            if (execution->recording == recording) {
                read_on_host(queue->device, execution);
            }
        }
    }
    pthread_mutex_unlock(&queue->collecting);
}

void collect_host_results(Device *device, const Recording *recording) {
    for (Queue *queue = device->queues; queue; queue = queue->next) {
        read_runs_of(queue, recording);
    }
}
