#include "probe/gl/platform.h"

#include "probe/core/frames.h"
#include "probe/core/nesting.h"
#include "probe/core/renderdoc.h"
#include "probe/core/stream.h"
#include "probe/gl/collect.h"
#include "probe/gl/hud/draw.h"
#include "probe/gl/surface_shape.h"
#include "probe/gl/timeline.h"

#include <EGL/egl.h>
#include <GL/glx.h>
#include <errno.h>

static void measure_egl_surface(const Context *context, GLsizei *width, GLsizei *height) {
    __typeof__(eglQuerySurface) *query = context->get_proc_address("eglQuerySurface");
    if (query) {
        query(context->display, (EGLSurface)context->surface, EGL_WIDTH, width);
        query(context->display, (EGLSurface)context->surface, EGL_HEIGHT, height);
    }
}

static void measure_glx_surface(const Context *context, GLsizei *width, GLsizei *height) {
    __typeof__(glXQueryDrawable) *query = context->get_proc_address("glXQueryDrawable");
    if (query) {
        query(context->display, context->surface, GLX_WIDTH, (unsigned *)width);
        query(context->display, context->surface, GLX_HEIGHT, (unsigned *)height);
    }
}

static uintptr_t egl_read_surface(const Context *context) {
    __typeof__(eglGetCurrentSurface) *get = context->get_proc_address("eglGetCurrentSurface");
    return get ? (uintptr_t)get(EGL_READ) : 0;
}

static uintptr_t glx_read_surface(const Context *context) {
    __typeof__(glXGetCurrentReadDrawable) *get =
        context->get_proc_address("glXGetCurrentReadDrawable");
    return get ? get() : 0;
}

const Platform egl = {"EGL", "eglGetProcAddress", "eglGetCurrentContext", measure_egl_surface,
                      egl_read_surface};
const Platform glx = {"GLX", "glXGetProcAddressARB", "glXGetCurrentContext", measure_glx_surface,
                      glx_read_surface};

static struct {
    pthread_mutex_t lock;
    HandleMap by_handle;
} surfaces = {.lock = PTHREAD_MUTEX_INITIALIZER};

bool platform_enter(Id *enclosing) {
    if (gl_thread.inside) {
        return false;
    }
    gl_thread.inside = true;
    *enclosing = set_enclosing_device(upcoming_device());
    return true;
}

void platform_leave(Id enclosing) {
    set_enclosing_device(enclosing);
    gl_thread.inside = false;
}

// A GLX drawable may be a plain X window, whose creation we do not see.
void surface_bound(uintptr_t surface) {
    pthread_mutex_lock(&surfaces.lock);
    surface_under(&surfaces.by_handle, surface);
    pthread_mutex_unlock(&surfaces.lock);
}

void surface_destroyed(uintptr_t surface) {
    pthread_mutex_lock(&surfaces.lock);
    free(handles_take_object(&surfaces.by_handle, surface));
    pthread_mutex_unlock(&surfaces.lock);
}

void forget_surfaces(void) {
    memset(&surfaces, 0, sizeof surfaces);
    pthread_mutex_init(&surfaces.lock, NULL);
}

// A pause that lasts until a swap began with a call that the driver refused.
CallRow begin_swap(const char *command, uintptr_t surface) {
    Context *context = gl_thread.context;
    if (context) {
        context->pauses &= ~(PAUSED_IN_PRIMITIVES | PAUSED_IN_LIST);
    }
    if (context && context_wake(context)) {
        context->snapshots.presents = true;
        end_batch(context);
        follow_surface_size(context);
        snapshot_surface(context);
        if (surface == context->surface) {
            draw_gl_hud(context);
        }
    }
    renderdoc_before_present();
    return call_begin(CALL_PRESENT, command, context ? context->queue : 0);
}

static void end_showing(CallRow *call, FrameSource source, uintptr_t surface, bool succeeded) {
    call_end(call);

    pthread_mutex_lock(&surfaces.lock);
    Surface *presented =
        succeeded && stream_open() ? surface_under(&surfaces.by_handle, surface) : NULL;
    if (presented) {
        frame_end(source, presented);
    }
    pthread_mutex_unlock(&surfaces.lock);
    renderdoc_after_present();

    if (gl_thread.context) {
        collect_finished(gl_thread.context);
    }
}

void end_swap(CallRow *call, uintptr_t surface, bool succeeded) {
    end_showing(call, FRAME_PRESENT, surface, succeeded);
}

CallRow begin_flip(const char *command) {
    Context *context = gl_thread.context;
    if (gl_thread.inside || !stream_open() || !frame_heeds(FRAME_PAGE_FLIP)) {
        return (CallRow){0};
    }

    gl_thread.inside = true;
    if (context) {
        send_batch(context);
    }
    renderdoc_before_present();
    return call_begin(CALL_PRESENT, command, context ? context->queue : 0);
}

void end_flip(CallRow *call, uint32_t crtc, bool succeeded) {
    if (call->id) {
        int cause = errno;
        end_showing(call, FRAME_PAGE_FLIP, crtc, succeeded);
        gl_thread.inside = false;
        errno = cause;
    }
}

CallRow begin_platform_wait(const char *command, bool blocks) {
    Context *context = gl_thread.context;
    if (!blocks) {
        return (CallRow){0};
    }
    if (context) {
        send_batch(context);
    }
    return call_begin(CALL_WAIT, command, context ? context->queue : 0);
}

void end_platform_wait(CallRow *call) {
    if (!call->id) {
        return;
    }
    call_end(call);
    if (gl_thread.context) {
        collect_finished(gl_thread.context);
    }
}
