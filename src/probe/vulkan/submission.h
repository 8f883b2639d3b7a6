// One vkQueueSubmit: what ran, the results of that run, and the objects of ours that fetch them.
//
// The submitting thread owns it until it joins its queue's `running` list; from then on, whoever
// holds the queue's `collecting` lock. Afterwards it is emptied and used again.
#pragma once

#include "probe/vulkan/command_buffer.h"
#include "probe/vulkan/queue.h"

typedef struct ProfileRun ProfileRun;

// One run of one command buffer.
typedef struct {
    Recording *recording;
    Text name;
    const uint64_t *results; // one for each stamp; NULL if it is untimed
    const void *arguments;   // its copy of the recording's indirect arguments, or NULL
    const uint64_t *statistics;
    VkPerformanceCounterResultKHR *unread_counts; // room for the next, until the host has read them
    const VkPerformanceCounterResultKHR *counts;
    const void **shots;        // its copy of each of the recording's, in a frame that is captured
    const ProfileRun *profile; // of the stretch of its batch that it ends
    bool is_host_timed;        // the host resets and reads its queries
    bool needs_host_read;
    uint32_t clashes; // the recording's count before this run
} Execution;

// One VkSubmitInfo.
typedef struct {
    size_t first_execution;
    size_t execution_count;
    Id frame;
    Detail detail;
    uint32_t captures;
} Batch;

// The weight of a picture, which no thread of the program should publish.
enum {
    PICTURE_WEIGHT = 1 << 20
};

struct Submission {
    Submission *next;
    Queue *queue;
    uint64_t serial;
    Id call;
    int64_t submitted_ns;
    VkFence program_fence; // only ever compared
    QueueLabels labels;
    Array(Batch) batches;
    Array(Execution) executions;
    size_t weight;   // log entries, as a measure of the time it takes to publish
    int64_t backlog; // the bytes that its captures wait in, from when it runs
    Arena arena;

    Id presented_frame; // if it is ours alone, to copy what that frame presents
    Shots shots;

    // Our fence follows the program's in a submission of its own, which can take the last epilogue
    // with it: see capture/around.h. The program then does not wait for that.
    bool may_trail;
    bool trails;

    VkFence fence;
    bool fence_is_pending;
    VkCommandPool pool;
    Array(VkCommandBuffer) own_buffers;
    size_t own_buffers_used;
    Room *readbacks;
};

// An empty submission, spare or new. NULL if there is no room.
Submission *submission_start(Queue *queue);

// Makes a spare, unless the queue has one.
void submission_prepare_next(Queue *queue);

// A command buffer of ours in the recording state, for this submission alone. NULL on failure.
VkCommandBuffer submission_begin_buffer(Submission *submission);

// Ends one that has copied into readbacks, making them visible to the host. NULL on failure.
VkCommandBuffer submission_finish_readback(Submission *submission, VkCommandBuffer buffer);

// Hands it to the queue, to be collected.
void submission_set_running(Submission *submission);

// Buffer space that lasts until the submission has been published. NULL on failure.
Room *submission_borrow_readback(Submission *submission, VkDeviceSize size);

// Records a copy of the room into such space, and says where it will be. NULL on failure.
const void *submission_copy_out(Submission *submission, VkCommandBuffer commands,
                                const Room *source, VkDeviceSize size);

// Lets go of the recordings and results, once the events are out or will never be.
void submission_drop_work(Submission *submission);

// Makes it a spare. The GPU must be done with it.
void submission_recycle(Submission *submission);
void submission_free(Submission *submission);

void submissions_append(SubmissionList *list, Submission *submission);
Submission *submissions_take(SubmissionList *list);
