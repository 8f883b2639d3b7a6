// A GL context, which is the trace's queue. It belongs to the thread on which it is current, so a
// hook needs no lock for it.
#pragma once

#include "probe/core/call.h"
#include "probe/gl/batch.h"
#include "probe/gl/device.h"
#include "probe/gl/pass.h"
#include "probe/gl/snapshot.h"
#include "probe/gl/state.h"

typedef struct Context Context;
typedef struct GlHud GlHud;

typedef struct {
    Context *context;
    bool inside; // in a hook, where any further GL call is a driver's, a layer's or ours
} GlThread;

extern _Thread_local GlThread gl_thread;

// EGL or GLX.
typedef struct {
    const char *name;
    const char *get_proc_address;
    const char *get_current_context;

    // Leaves the sides as they are if the size of the context's surface cannot be had.
    void (*measure_surface)(const Context *context, GLsizei *width, GLsizei *height);

    // The surface that the context reads from, which need not be the one that it draws in.
    uintptr_t (*read_surface)(const Context *context);
} Platform;

extern const Platform egl, glx;

// Why the probe is making no GL calls of its own in a context.
enum {
    PAUSED_UNTIL_USED = 1 << 0,    // drivers and toolkits make contexts just to look at them
    PAUSED_FOR_GOOD = 1 << 1,      // its functions are unknown
    PAUSED_IN_PRIMITIVES = 1 << 2, // where a call is an error
    PAUSED_IN_LIST = 1 << 3,       // where it would be compiled into the program's display list
};

// What a hook does in a context that is paused.
typedef enum {
    HOOK_STARTS, // it is a use of the context
    HOOK_PASSES,
    HOOK_RUNS,
} WhenPaused;

enum {
    MAX_GROUPS = 64
};

typedef struct {
    Text name; // 0 for one that marks a frame
    bool marks_frame;
    EntryIndex entry;
} Group;

// The events that are open. timeline.c keeps it.
typedef struct {
    bool only_counts; // nothing but the count changes with another draw
    int64_t draws;    // in the open batch
    Batch *batch;
    int extras_left; // groups and uploads that this batch may still list
    EntryIndex action;

    bool in_pass;
    EntryIndex pass;
    int64_t draws_before_pass;
    bool pass_mixes_pipelines;

    uint32_t group_depth;
    uint32_t groups_begun; // a group's event begins only with the first work in it
    uint32_t groups_outside_pass;
    Group groups[MAX_GROUPS];
} Timeline;

// The programs in use. program.c keeps it.
typedef struct {
    GLuint program;
    GLuint program_pipeline;
    HandleMap stages; // the programs of program pipelines
    Id for_draws;
    Id for_dispatches;
    bool was_set; // since the last listed draw
} Programs;

struct Context {
    GlThread *thread; // NULL while it is not current
    unsigned pauses;
    CallRow call; // the program's call in progress, if that is being recorded
    bool reads_back;
    Timeline timeline;
    Programs programs;
    Framebuffers framebuffers;
    DrawState last_state;
    Batches batches;
    Snapshots snapshots;
    GlHud *hud; // once that has been shown
    Driver driver;
    Device *device;
    Id queue; // 0 until it has been used

    const Platform *platform;
    void *display;
    void *handle;
    void *bound_by; // as in Binding
    GetProcAddress *get_proc_address;
    uintptr_t surface;
    int64_t bound_ns;
    int releases;
    bool destroyed;
    Context *next;
};

// Starts to record a context at its first use. False if it is still paused.
bool context_wake(Context *context);

// The context that a hook is to record for, or NULL if the call just passes through.
static inline Context *context_enter(WhenPaused when_paused) {
    Context *context = gl_thread.context;
    if (!context || context->thread->inside) {
        return NULL;
    }

    bool records = !context->pauses || when_paused == HOOK_RUNS ||
                   (when_paused == HOOK_STARTS && context_wake(context));
    context->thread->inside = records;
    return records ? context : NULL;
}

static inline void context_leave(Context *context) {
    context->thread->inside = false;
}

static inline void begin_call(Context *context, CallKind kind, const char *command) {
    context->call = call_begin(kind, command, context->queue);
}

// Does nothing unless a call was begun.
static inline void end_call(Context *context) {
    if (context->call.id) {
        call_end(&context->call);
        context->call.id = 0;
    }
}

// A context's life, as the platform's hooks tell it. Safe from any thread.

typedef struct {
    const Platform *platform;
    void *display;
    void *handle; // NULL to release the current one
    uintptr_t surface;
    void *function; // the one that binds it, which tells whose context this is
} Binding;

void context_created(const Platform *platform, void *display, void *handle, void *shared);
void context_destroyed(void *handle);
void display_terminated(void *display);
void x_display_closed(void *display);
void before_binding(const Binding *binding);
void after_binding(const Binding *binding);
