// Hands the recorder timed draws as a probe does, a frame of them at a time, and never waits for
// room: scale-flood FRAMES EVENTS_PER_SECOND. A rate of 0 is as fast as it can.
//
// It prints how many timing records it made, and the events a second that it reached.
#include "base/clock.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    EVENTS_PER_FRAME = 5000,
    PIPELINES = 50,
};

static void publish_frame(EventRow draw, const Id *pipelines, unsigned *seed) {
    EventRow pass = draw;
    pass.id = draw.parent = new_id();
    pass.kind = EVENT_PASS;
    for (int index = 1; index < EVENTS_PER_FRAME; index++) {
        draw.id = new_id();
        draw.pipeline = pipelines[index * PIPELINES / EVENTS_PER_FRAME];
        draw.start_ns += draw.duration_ns;
        draw.duration_ns = 50 + rand_r(seed) % 200;
        publish(&draw);
    }

    pass.duration_ns = draw.start_ns + draw.duration_ns - pass.start_ns;
    publish(&pass);
}

int main(int count, char **words) {
    if (count != 3 || !stream_open()) {
        fputs("Usage: strobo record -- scale-flood FRAMES EVENTS_PER_SECOND\n", stderr);
        return 2;
    }
    int64_t frames = strtoll(words[1], NULL, 10);
    int64_t rate = strtoll(words[2], NULL, 10);

    Id pipelines[PIPELINES];
    for (int index = 0; index < PIPELINES; index++) {
        pipelines[index] = new_id();
    }
    EventRow draw = {
        .queue = new_id(),
        .kind = EVENT_DRAW,
        .name = intern_text("vkCmdDraw"),
        .label = intern_text("opaque"),
        .changed = intern_text("push constants"),
        .elements = 3,
        .instances = 1,
    };

    unsigned seed = 1;
    int64_t start = clock_now();
    for (int64_t frame = 1; frame <= frames; frame++) {
        draw.call = new_id();
        draw.start_ns = clock_now();
        publish_frame(draw, pipelines, &seed);

        int64_t early = rate ? start + frame * EVENTS_PER_FRAME * SECOND / rate - clock_now() : 0;
        if (early > 0) {
            clock_sleep(early);
        }
    }

    int64_t events = frames * EVENTS_PER_FRAME;
    printf("%" PRId64 " %" PRId64 "\n", events, events * SECOND / (clock_now() - start));
    return 0;
}
