// Turns a context's stream of commands into nested events: submit > label > pass > label > action.
// For the thread on which the context is current.
//
// A pass is a run of draws and clears on one framebuffer. It ends when that is unbound or changed,
// at work that draws into none, with the debug group that it began in, and with its batch.
#pragma once

#include "probe/gl/context.h"

// One point in the stream. The events that begin or end there share a stamp.
typedef struct {
    Context *context;
    bool without_gl; // the context may not be current
    bool stamped;
    StampNumber stamp;
} Moment;

static inline EventRow *event_at(const Timeline *timeline, EntryIndex index) {
    return &timeline->batch->entries.items[index].event;
}

// Each opens what work of that command needs around it, and is false if memory ran out.
bool ensure_batch(Moment *moment, const char *command);
bool ensure_pass(Moment *moment, const char *command);
void begin_group_events(Moment *moment);

// Adds an event to the open batch. 0 if memory ran out.
EntryIndex add_entry(Timeline *timeline, EntryIndex parent, EventRow event, StampNumber begin);

// The same, beginning now. Its parent is the pass, unless a group began inside that; else the
// innermost listed group.
EntryIndex begin_entry(Moment *moment, EventRow event);

// Also sets the index to 0. Does nothing if it is 0 already.
void end_entry(Moment *moment, EntryIndex *index);

// Whether one more group or upload is listed. A program may have one for each of its draws.
bool lists_extra(Timeline *timeline);

void begin_group(Context *context, Group group);

// Returns the group that ended, which is empty if there was none.
Group end_group(Context *context);

void end_pass_at(Moment *moment);
void end_pass(Context *context);

// For a call that is about to flush. False if no work was waiting.
bool end_batch(Context *context);

// Also flushes.
void send_batch(Context *context);

// Publishes all that is left without times. Makes no GL call.
void abandon_timeline(Context *context);
