#include "probe/gl/context.h"

#include "base/clock.h"
#include "probe/core/facts.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"
#include "probe/gl/collect.h"
#include "probe/gl/darkroom.h"
#include "probe/gl/hud/draw.h"
#include "probe/gl/lookup.h"
#include "probe/gl/platform.h"
#include "probe/gl/timeline.h"

enum {
    PATIENT_RELEASES = 2
};

// glibc's, behind C++'s thread_local. `module` is any address in the library that it keeps loaded.
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
int __cxa_thread_atexit_impl(void (*destructor)(void *), void *object, void *module);

_Thread_local GlThread gl_thread;

// The lock also guards each context's `thread` and `destroyed`, and all of one that is not current.
static struct {
    pthread_mutex_t lock;
    Context *first;
    pthread_key_t thread_end;
    _Atomic bool watches_exit;
    _Atomic int queues;
} contexts = {.lock = PTHREAD_MUTEX_INITIALIZER};

static Context *find_context(const void *handle) {
    Context *context = contexts.first;
    while (context && (context->handle != handle || context->destroyed)) {
        context = context->next;
    }
    return context;
}

static void free_context(Context *context) {
    abandon_timeline(context);
    batches_free(&context->batches);
    handles_free(&context->framebuffers.objects, free);
    handles_free(&context->programs.stages, NULL);
    if (--context->device->contexts == 0) {
        device_free(context->device);
    }
    free_gl_hud(context->hud);
    free(context);
}

// A destroyed context lives on for as long as it is current.
static void free_destroyed(void) {
    for (Context **link = &contexts.first; *link;) {
        Context *context = *link;
        if (context->destroyed && !context->thread) {
            *link = context->next;
            free_context(context);
        } else {
            link = &context->next;
        }
    }
}

static void release_current(void) {
    if (gl_thread.context) {
        gl_thread.context->thread = NULL;
        gl_thread.context = NULL;
        free_destroyed();
    }
}

static void release_thread(void *unused) {
    (void)unused;
    pthread_mutex_lock(&contexts.lock);
    release_current();
    pthread_mutex_unlock(&contexts.lock);
}

static void finish_current(void) {
    end_batch(gl_thread.context);
    collect_remaining(gl_thread.context);
}

static bool is_still_current(const Context *context) {
    void *(*get_current)(void) = context->get_proc_address(context->platform->get_current_context);
    return get_current && get_current() == context->handle;
}

// A display that was closed through dlsym() took its contexts with it, unknown to us. exit() may
// also come from a signal handler that interrupted a hook.
static void finish_thread(void *unused) {
    (void)unused;
    Context *current = gl_thread.context;
    if (current && !current->pauses && !gl_thread.inside) {
        gl_thread.inside = true;
        if (is_still_current(current)) {
            finish_current();
        }
        gl_thread.inside = false;
    }
}

// A flush or a readback may compile a shader, and exit handlers destroy the driver's compiler.
// Only the destructors of a thread's own variables are sure to run before them all.
static void finish_thread_before_exit(void) {
    static _Thread_local bool is_arranged;
    if (!is_arranged) {
        is_arranged = __cxa_thread_atexit_impl(finish_thread, NULL, &contexts) == 0;
    }
}

static void abandon_at_exit(void) {
    Context *current = gl_thread.context;
    if (gl_thread.inside) {
        return;
    }

    gl_thread.inside = true;
    pthread_mutex_lock(&contexts.lock);
    for (Context *context = contexts.first; context; context = context->next) {
        if (!context->thread || context == current) {
            abandon_timeline(context);
        } else if (__atomic_load_n(&context->batches.count, __ATOMIC_RELAXED)) {
            publish_loss("GPU events of a GL thread that was running at exit", MISSING);
        }
    }
    pthread_mutex_unlock(&contexts.lock);
    gl_thread.inside = false;
}

static void forget_parent(void) {
    pthread_mutex_init(&contexts.lock, NULL);
    contexts.first = NULL;
    gl_thread.context = NULL;
    forget_surfaces();
}

static void watch_threads_and_forks(void) {
    pthread_key_create(&contexts.thread_end, release_thread);
    pthread_atfork(NULL, NULL, forget_parent);
}

static bool is_recording(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    return stream_open() && pthread_once(&once, watch_threads_and_forks) == 0;
}

static Context *add_context(const Platform *platform, void *display, void *handle, Device *shared) {
    Context *context = calloc(1, sizeof *context);
    Device *device = shared || !context ? shared : calloc(1, sizeof *device);
    if (!context || !device) {
        free(context);
        count_loss(LOSS_NO_MEMORY, 1);
        return NULL;
    }

    context->pauses = PAUSED_UNTIL_USED;
    context->platform = platform;
    context->display = display;
    context->handle = handle;
    context->device = device;
    device->contexts++;
    context->next = contexts.first;
    contexts.first = context;
    return context;
}

// The context with that handle, or all of that display.
static void destroy_contexts(const void *handle, const void *display) {
    Context *current = gl_thread.context;
    if (current && (current->handle == handle || current->display == display)) {
        finish_current();
    }

    pthread_mutex_lock(&contexts.lock);
    for (Context *context = contexts.first; context; context = context->next) {
        context->destroyed |= context->handle == handle || context->display == display;
    }
    free_destroyed();
    pthread_mutex_unlock(&contexts.lock);
}

void context_destroyed(void *handle) {
    destroy_contexts(handle, NULL);
}

void display_terminated(void *display) {
    destroy_contexts(NULL, display);
}

// GLX contexts go with their display, and an EGL context must not be asked for results at exit,
// with a dead connection beneath it. A wait here would let a driver's thread present to a window
// that is already destroyed, and the program would die of the X error.
void x_display_closed(void *display) {
    if (gl_thread.context) {
        abandon_timeline(gl_thread.context);
    }

    if (gl_thread.context && gl_thread.context->display == display) {
        release_thread(NULL);
    }
    destroy_contexts(NULL, display);
}

void context_created(const Platform *platform, void *display, void *handle, void *shared) {
    if (!handle || !is_recording()) {
        return;
    }

    pthread_mutex_lock(&contexts.lock);
    Context *stale = find_context(handle);
    if (stale) {
        stale->destroyed = true;
        free_destroyed();
    }
    Context *partner = find_context(shared);
    add_context(platform, display, handle, partner ? partner->device : NULL);
    pthread_mutex_unlock(&contexts.lock);
}

static bool start_context(Context *context) {
    const Platform *platform = context->platform;
    GetProcAddress *fetch = get_proc_address_beside(context->bound_by, platform->get_proc_address);
    if (!fetch || !driver_load(&context->driver, fetch)) {
        publish_notice(NOTICE_MISSING, "A GL context is not recorded: its functions are unknown.");
        return false;
    }
    context->get_proc_address = fetch;

    device_describe(context->device, &context->driver, platform->name);
    context->queue = new_id();
    publish(&(QueueRow){
        .id = context->queue,
        .device = context->device->id,
        .kind = intern_text("graphics"),
        .name = intern_format("context %d", contexts.queues++),
    });
    start_clock(context);
    if (stream_control()->capture.allowed & (CAPTURE_FRAMEBUFFER | CAPTURE_TARGETS)) {
        darkroom_open();
    }

    // Exit handlers run newest first, so this one precedes the darkroom's.
    if (!atomic_exchange(&contexts.watches_exit, true)) {
        atexit(abandon_at_exit);
    }
    return true;
}

bool context_wake(Context *context) {
    if (context->pauses == PAUSED_UNTIL_USED) {
        bool was_inside = gl_thread.inside;
        gl_thread.inside = true;
        context->pauses = start_context(context) ? 0 : PAUSED_FOR_GOOD;
        gl_thread.inside = was_inside;
    }
    return !context->pauses;
}

// Results can be read only while their context is current. One that is let go after a long time,
// or for almost the first time, may never be current again, so that is worth a wait. A program that
// switches contexts in every frame is not held up.
void before_binding(const Binding *binding) {
    Context *current = gl_thread.context;
    if (!current || current->platform != binding->platform ||
        (current->handle == binding->handle && current->surface == binding->surface)) {
        return;
    }

    end_batch(current);
    if (current->handle != binding->handle &&
        (current->releases < PATIENT_RELEASES || clock_now() - current->bound_ns > SECOND)) {
        current->releases += has_uncollected(current);
        collect_remaining(current);
    } else {
        collect_finished(current);
    }
}

// Makes the binding's context this thread's, in place of the one before. NULL if there is none.
static Context *claim_context(const Binding *binding) {
    pthread_mutex_lock(&contexts.lock);
    release_current();
    Context *context = find_context(binding->handle);
    if (!context && binding->handle) {
        context = add_context(binding->platform, binding->display, binding->handle, NULL);
    }

    if (context && !context->thread) {
        context->thread = &gl_thread;
        gl_thread.context = context;
        pthread_setspecific(contexts.thread_end, context);
    }
    pthread_mutex_unlock(&contexts.lock);
    return gl_thread.context;
}

void after_binding(const Binding *binding) {
    Context *context = gl_thread.context;
    if (binding->handle ? !is_recording() : !context || context->platform != binding->platform) {
        return;
    }

    if (!context || context->handle != binding->handle) {
        context = claim_context(binding);
        if (!context) {
            return;
        }
        context->bound_ns = clock_now();
        finish_thread_before_exit();
    }
    context->bound_by = binding->function;
    context->surface = binding->surface;
    surface_bound(binding->surface);
}
