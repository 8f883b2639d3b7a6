#include "probe/core/renderdoc.h"

#include "probe/core/facts.h"
#include "probe/core/pictures.h"
#include "probe/core/stream.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <limits.h>
#include <pthread.h>
#include <renderdoc_app.h>

typedef struct {
    Id id;
    int64_t number;
} Frame;

static struct {
    pthread_mutex_t lock;
    const RENDERDOC_API_1_1_2 *api;
    bool is_triggered; // for the frame that the present under way will open
    bool is_started;   // for the open frame, and so ours to end

    Array(Frame) unnamed; // oldest first
    uint32_t next_file;   // the oldest one's place among RenderDoc's captures
    Id last_captured;     // until the frame after it has opened
} renderdoc = {.lock = PTHREAD_MUTEX_INITIALIZER};

bool renderdoc_is_replaying(void) {
    bool is_marked = dlsym(RTLD_DEFAULT, "renderdoc__replay__marker");
    dlerror();
    return is_marked;
}

// RenderDoc's path may be relative to the program's working directory.
static void name_file(Frame frame, uint32_t index) {
    uint32_t size = 0;
    char *given = renderdoc.api->GetCapture(index, NULL, &size, NULL) ? calloc(size + 1, 1) : NULL;
    if (given && renderdoc.api->GetCapture(index, given, &size, NULL)) {
        char absolute[PATH_MAX];
        const char *path = realpath(given, absolute) ? absolute : given;
        publish_property(frame.id, "renderdoc capture", "%s", path);
        publish_notice(NOTICE_MISSING, "RenderDoc's capture of frame %" PRId64 " is %s",
                       frame.number, path);
    }
    free(given);
}

static void name_written_files(void) {
    while (renderdoc.unnamed.count && renderdoc.next_file < renderdoc.api->GetNumCaptures()) {
        Frame *frames = renderdoc.unnamed.items;
        name_file(frames[0], renderdoc.next_file++);
        memmove(frames, frames + 1, --renderdoc.unnamed.count * sizeof *frames);
    }
}

// exit() may come from a signal handler that interrupted the lock's owner.
static void finish_at_exit(void) {
    if (pthread_mutex_trylock(&renderdoc.lock) != 0) {
        return;
    }

    name_written_files();
    array_each (frame, &renderdoc.unnamed) {
        if (frame->number < frame_number()) {
            publish_notice(NOTICE_MISSING,
                           "RenderDoc wrote no capture of frame %" PRId64
                           ". It takes only its active window, and only what it supports.",
                           frame->number);
        }
    }
    array_free(&renderdoc.unnamed);
    pthread_mutex_unlock(&renderdoc.lock);
}

static bool connect_to_renderdoc(void) {
    if (renderdoc.api) {
        return true;
    }

    void *library = dlopen("librenderdoc.so", RTLD_LAZY | RTLD_NOLOAD);
    pRENDERDOC_GetAPI get_api = library ? dlsym(library, "RENDERDOC_GetAPI") : NULL;
    if (renderdoc_is_replaying() || !get_api ||
        !get_api(eRENDERDOC_API_Version_1_1_2, (void **)&renderdoc.api)) {
        return false;
    }
    atexit(finish_at_exit);
    return true;
}

static bool is_wanted(int64_t number) {
    return captures_of_frame(number) && connect_to_renderdoc();
}

// RenderDoc prepares in the frame before, and writes its file in the frame after.
static void disturb_open_frame(void) {
    frame_add_work(0, true);
}

static void await_file_of_open_frame(void) {
    if (renderdoc.unnamed.count == 0) {
        renderdoc.next_file = renderdoc.api->GetNumCaptures();
    }
    renderdoc.last_captured = frame_id();
    count_loss(LOSS_NO_MEMORY,
               !array_try_add(&renderdoc.unnamed, (Frame){frame_id(), frame_number()}));
    disturb_open_frame();
}

static void follow_up(void) {
    if (renderdoc.last_captured && renderdoc.last_captured != frame_id()) {
        renderdoc.last_captured = 0;
        disturb_open_frame();
    }
    name_written_files();
}

static bool enter(FrameSource source) {
    return stream_control()->capture.allowed && frame_heeds(source) &&
           pthread_mutex_lock(&renderdoc.lock) == 0;
}

// RenderDoc starts at the next present that it sees, whether it lies above the probe or beneath.
void renderdoc_before_present(void) {
    if (!enter(FRAME_PRESENT)) {
        return;
    }

    if (!renderdoc.is_triggered && is_wanted(frame_number() + 1)) {
        renderdoc.is_triggered = true;
        renderdoc.api->TriggerCapture();
        disturb_open_frame();
    }
    pthread_mutex_unlock(&renderdoc.lock);
}

void renderdoc_after_present(void) {
    if (!enter(FRAME_PRESENT)) {
        return;
    }

    follow_up();
    if (renderdoc.is_triggered && captures_of_frame(frame_number())) {
        renderdoc.is_triggered = false;
        await_file_of_open_frame();
    }
    pthread_mutex_unlock(&renderdoc.lock);
}

void renderdoc_after_boundary(FrameSource source) {
    if (!enter(source)) {
        return;
    }

    if (renderdoc.is_started) {
        renderdoc.api->EndFrameCapture(NULL, NULL);
    }
    follow_up();

    renderdoc.is_started = is_wanted(frame_number()) && !renderdoc.api->IsFrameCapturing();
    if (renderdoc.is_started) {
        await_file_of_open_frame();
        renderdoc.api->StartFrameCapture(NULL, NULL);
    }
    pthread_mutex_unlock(&renderdoc.lock);
}
