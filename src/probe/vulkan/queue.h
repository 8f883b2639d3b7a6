// A VkQueue, and its submissions on their way from the program to the trace.
#pragma once

#include "probe/vulkan/device.h"

typedef struct Submission Submission;

enum {
    MAX_QUEUE_LABELS = 8,
    MAX_COMMAND_LABELS = 32
};

// `depth` may exceed the room; labels that deep are counted but not kept.
typedef struct {
    uint32_t depth;
    Text names[MAX_QUEUE_LABELS]; // 0 for one that makes no event
} QueueLabels;

typedef struct {
    uint32_t depth;
    Text names[MAX_COMMAND_LABELS];
} CommandLabels;

typedef struct {
    Submission *first;
    Submission *last;
} SubmissionList;

struct Queue {
    Id id;
    VkQueue handle;
    Device *device;
    Queue *next;
    uint32_t family_index;
    const Family *family;
    Text plain_name;

    // Used only inside the program's calls on this queue.
    QueueLabels labels;
    bool marks_frame[MAX_QUEUE_LABELS];
    int64_t fence_due_ns; // while results are unhurried

    // Held briefly, never across a call to the driver that may wait.
    pthread_mutex_t lock;
    SubmissionList running; // in the order of submission
    SubmissionList spare;
    _Atomic size_t spare_count;
    _Atomic uint64_t last_serial;
    uint64_t finished_serial; // known to be over from the program's own waits

    // Held by whoever turns submissions into events. It comes before `lock`.
    pthread_mutex_t collecting;
    SubmissionList published;  // waiting for their fence, to be reused
    CommandLabels open_labels; // labels may span command buffers and submissions
};

Queue *queue_of(VkQueue handle);

// Whether the program has no other queue that can run shaders.
bool queue_is_alone(const Queue *queue);

// Frees a device's queues, which must have nothing running.
void queues_free(Device *device);
