#include "probe/core/frames.h"

#include "base/clock.h"
#include "probe/core/intern.h"
#include "probe/core/plan.h"
#include "probe/core/stream.h"

#include <pthread.h>

// The lock is taken once per boundary. Submissions touch only the atomic members.
static struct {
    pthread_mutex_t lock;
    FrameSource source;
    int64_t process_start_ns;
    Surface whole_process;

    _Atomic Id id;
    _Atomic int64_t number;
    _Atomic int64_t draws;
    atomic_bool disturbed;
} frames = {.lock = PTHREAD_MUTEX_INITIALIZER};

void frames_start(void) {
    frames.process_start_ns = clock_now();
    frames.id = new_id();
}

void frames_forget(void) {
    pthread_mutex_init(&frames.lock, NULL);
    frames.source = FRAME_STEP;
    frames.whole_process = (Surface){0};
    frames.number = 0;
    frames.draws = 0;
    frames.disturbed = false;
    plan_forget();
}

Surface *surface_under(HandleMap *surfaces, uint64_t handle) {
    Surface *known = handles_get_object(surfaces, handle);
    if (known || !handle) {
        return known;
    }
    Surface fresh = {.id = new_id(), .frame_start_ns = clock_now()};
    return handles_put_copy(surfaces, handle, &fresh, sizeof fresh);
}

Id frame_id(void) {
    return frames.id;
}

int64_t frame_number(void) {
    return frames.number;
}

Id frame_add_work(int64_t draws, bool disturbs) {
    frames.draws += draws;
    if (disturbs) {
        frames.disturbed = true;
    }
    return frames.id;
}

static void adopt(FrameSource source) {
    if (source > frames.source) {
        frames.source = source;
        frames.number = 0;
        frames.whole_process = (Surface){0};
    }
}

void frame_expect(FrameSource source) {
    pthread_mutex_lock(&frames.lock);
    adopt(source);
    pthread_mutex_unlock(&frames.lock);
}

bool frame_heeds(FrameSource source) {
    pthread_mutex_lock(&frames.lock);
    bool heeds = source >= frames.source;
    pthread_mutex_unlock(&frames.lock);
    return heeds;
}

static FrameRow close_frame(Surface *surface) {
    int64_t now = clock_now();
    int64_t start = frames.number == 0 ? frames.process_start_ns : surface->frame_start_ns;
    FrameRow frame = {
        .id = atomic_exchange(&frames.id, new_id()),
        .process = OWN_PROCESS,
        .surface = surface->id,
        .number = surface->next_number,
        .start_ns = start,
        .duration_ns = now - start,
        .gpu_busy_ns = MISSING,
        .draws = atomic_exchange(&frames.draws, 0),
        .disturbed = atomic_exchange(&frames.disturbed, false),
        .startup = surface->next_number == 0,
    };

    surface->frame_start_ns = now;
    if (++surface->next_number > frames.number) {
        frames.number = surface->next_number;
    }
    plan_begin_frame(frames.number);
    return frame;
}

void frame_end(FrameSource source, Surface *surface) {
    static const char *const names[] = {"step",           "page_flip", "present",
                                        "frame_boundary", "label",     "strobo_frame"};
    if (!stream_open()) {
        return;
    }

    pthread_mutex_lock(&frames.lock);
    adopt(source);
    bool counts = source == frames.source;
    FrameRow frame =
        counts ? close_frame(surface ? surface : &frames.whole_process) : (FrameRow){0};
    pthread_mutex_unlock(&frames.lock);

    if (counts) {
        frame.source = intern_text(names[source]);
        frame.thread = current_thread();
        publish(&frame);
    }
}

bool is_frame_label(const char *label) {
    return label && is_frame_label_sized(label, strlen(label));
}

bool is_frame_label_sized(const char *bytes, size_t length) {
    const Control *control = stream_control();
    return length && length == strnlen(control->frame_label, sizeof control->frame_label) &&
           memcmp(bytes, control->frame_label, length) == 0;
}

Detail detail_of_frame(int64_t number) {
    return detail_of_frames(number, number);
}
