#include "probe/gl/darkroom.h"

#include "base/clock.h"
#include "probe/core/backlog.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"
#include "probe/core/worker.h"

#include <pthread.h>

// A snapshot without uses stands for the end of a frame.
typedef struct Negative {
    Snapshot snapshot;
    bool presents;
    struct Negative *next;
} Negative;

static struct {
    pthread_mutex_t lock;
    Negative *oldest;
    Negative *newest;
    atomic_bool is_open;
    atomic_bool is_deserted; // the worker has had its last turn

    pthread_mutex_t developing; // guards the next
    FramePictures of_frame;
} darkroom = {.lock = PTHREAD_MUTEX_INITIALIZER, .developing = PTHREAD_MUTEX_INITIALIZER};

// Turns the rows over, and takes the nearest texel where the GPU did not scale.
static void *arrange(const Snapshot *snapshot) {
    const Download *image = &snapshot->download;
    size_t width = (size_t)snapshot->row.width;
    size_t height = (size_t)snapshot->row.height;
    size_t size = image->texel_size;
    char *texels = malloc(width * height * size);

    for (size_t y = 0; texels && y < height; y++) {
        size_t row = image->height - 1 - (2 * y + 1) * image->height / (2 * height);
        const char *from = image->bytes + row * image->width * size;
        if (width == (size_t)image->width) {
            memcpy(texels + y * width * size, from, width * size);
            continue;
        }
        for (size_t x = 0; x < width; x++) {
            memcpy(texels + (y * width + x) * size,
                   from + (2 * x + 1) * image->width / (2 * width) * size, size);
        }
    }

    for (size_t index = 0; texels && image->is_depth24 && index < width * height; index++) {
        ((uint32_t *)texels)[index] >>= 8;
    }
    return texels;
}

static void deliver(const Picture *picture, unsigned uses) {
    if (uses & SNAPSHOT_PRESENTED) {
        publish_picture(picture, "framebuffer");
    }
    if (uses & SNAPSHOT_TARGET) {
        publish_picture(picture, "target");
    }
    if (uses & SNAPSHOT_MAY_BE_LAST) {
        frame_pictures_offer_target(&darkroom.of_frame, picture);
    }
}

static void develop(const Snapshot *snapshot) {
    const Download *image = &snapshot->download;
    void *texels = image->bytes ? arrange(snapshot) : NULL;
    Picture picture = {.row = snapshot->row, .texels = texels};
    if (texels) {
        picture.size = (size_t)(picture.row.width * picture.row.height) * image->texel_size;
    } else if (!picture.row.reason) {
        picture.row.reason = intern_text("it was not read back");
    }

    deliver(&picture, snapshot->uses);
    free(texels);
}

// A target that was offered before the first swap is not wanted after all.
static void finish_frame(bool presents) {
    Picture *last = &darkroom.of_frame.last_target;
    if (presents) {
        free((void *)last->texels);
        *last = (Picture){0};
    }
    frame_pictures_finish(&darkroom.of_frame);
}

static int64_t bytes_held(const Snapshot *snapshot) {
    return snapshot->download.bytes ? (int64_t)download_size(&snapshot->download) : 0;
}

// False if there was none.
static bool develop_oldest(void) {
    pthread_mutex_lock(&darkroom.lock);
    Negative *negative = darkroom.oldest;
    darkroom.oldest = negative ? negative->next : NULL;
    pthread_mutex_unlock(&darkroom.lock);
    if (!negative) {
        return false;
    }

    if (negative->snapshot.uses) {
        develop(&negative->snapshot);
        count_in_flight(-1);
    } else {
        finish_frame(negative->presents);
    }
    backlog_count(-bytes_held(&negative->snapshot));
    free(negative->snapshot.download.bytes);
    free(negative);
    return true;
}

static bool work(void *context, bool exiting) {
    (void)context;
    int64_t deadline = exiting ? INT64_MAX : clock_now() + LONGEST_TURN;
    bool busy = false;
    darkroom.is_deserted = exiting;

    pthread_mutex_lock(&darkroom.developing);
    while (clock_now() < deadline && develop_oldest()) {
        busy = true;
    }
    pthread_mutex_unlock(&darkroom.developing);
    return busy;
}

static void forget_parent(void) {
    memset(&darkroom, 0, sizeof darkroom);
    pthread_mutex_init(&darkroom.lock, NULL);
    pthread_mutex_init(&darkroom.developing, NULL);
}

void darkroom_open(void) {
    static Job job = {.run = work};
    if (!atomic_exchange(&darkroom.is_open, true)) {
        pthread_atfork(NULL, NULL, forget_parent);
        worker_add(&job);
    }
}

static void enqueue(const Snapshot *snapshot, bool presents) {
    Negative *negative = malloc(sizeof *negative);
    if (!negative) {
        free(snapshot->download.bytes);
        count_loss(LOSS_NO_MEMORY, 1);
        return;
    }
    *negative = (Negative){.snapshot = *snapshot, .presents = presents};
    backlog_count(bytes_held(snapshot));
    count_in_flight(snapshot->uses != 0);

    pthread_mutex_lock(&darkroom.lock);
    *(darkroom.oldest ? &darkroom.newest->next : &darkroom.oldest) = negative;
    darkroom.newest = negative;
    pthread_mutex_unlock(&darkroom.lock);

    if (darkroom.is_deserted) {
        work(NULL, true);
    }
}

void darkroom_add(const Snapshot *snapshot) {
    enqueue(snapshot, false);
}

void darkroom_end_frame(bool presents) {
    enqueue(&(Snapshot){0}, presents);
}
