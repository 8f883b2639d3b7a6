// The events of a submission that have begun and not ended, as its logs are walked.
//
// They nest as submit > queue label > command buffer > label > pass > action. A label that spans
// command buffers becomes one event in each. A suspended pass stays one event, under its submit.
// For the holder of the queue's `collecting` lock.
#pragma once

#include "probe/vulkan/capture/waves.h"
#include "probe/vulkan/queue.h"
#include "probe/vulkan/recording.h"

// An id of 0 marks an event that is not open, or not listed at this detail.
typedef struct {
    EventRow submit;
    EventRow buffer;
    EventRow pass;
    EventRow labels[MAX_COMMAND_LABELS];
    CommandLabels *open_labels; // the queue's
    uint32_t labels_outside_pass;
    bool pass_has_draw_events;

    EventRow last_pass;      // that has ended
    ProfiledBatch *profiled; // if set, is told of each timed event
    bool counts_untimed;     // false in a command buffer with no work, which has no time to lose
    int64_t untimed;
} Outline;

EventRow event_under(const EventRow *parent, EventKind kind, Text name, int64_t start);

// The parent is the pass, unless a label was begun inside it; else the innermost listed label.
EventRow outline_begin(const Outline *outline, EventKind kind, Text name, int64_t start);

// Publishes an event that is open, and marks it as closed.
void outline_end(Outline *outline, EventRow *event, int64_t end);

void outline_begin_pass(Outline *outline, const Entry *entry, int64_t start);
void outline_end_part_of_pass(Outline *outline, const Entry *entry, int64_t end);

void outline_begin_label(Outline *outline, Text name, bool listed, int64_t start);
void outline_end_label(Outline *outline, int64_t end);

// At the two ends of a command buffer, for the labels that outlast one.
void outline_continue_labels(Outline *outline, bool listed);
void outline_end_buffer(Outline *outline, int64_t end);
