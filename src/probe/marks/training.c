// The probe's side of python/strobo_torch.py, which finds these functions by name.
#include "probe/marks/training.h"

#include "base/clock.h"
#include "probe/core/directory.h"
#include "probe/core/facts.h"
#include "probe/core/frames.h"
#include "probe/core/intern.h"
#include "probe/core/process.h"
#include "probe/core/stream.h"
#include "wire/training.h"

void strobo_training_end_step(void) {
    frame_end(FRAME_STEP, NULL);
}

void strobo_training_disturb(void) {
    if (stream_open()) {
        frame_add_work(0, true);
    }
}

void strobo_training_set_rank(int rank) {
    describe_rank(rank);
}

void strobo_training_report_memory(int ordinal, int64_t reserved, int64_t in_use,
                                   int64_t peak_use) {
    const struct {
        const char *name;
        int64_t bytes;
    } levels[] = {
        {COUNTER_RESERVED, reserved},
        {COUNTER_IN_USE, in_use},
        {COUNTER_PEAK_USE, peak_use},
    };

    int64_t now = clock_now();
    for (size_t index = 0; index < sizeof levels / sizeof *levels; index++) {
        publish(&(CounterRow){
            .process = OWN_PROCESS,
            .device = directory_find_device(ordinal),
            .name = intern_text(levels[index].name),
            .unit = intern_text("bytes"),
            .time_ns = now,
            .value = (double)levels[index].bytes,
        });
    }
}

void strobo_training_complain(const char *error) {
    publish_notice(NOTICE_MISSING, "PyTorch's steps and operators were given up after this: %s",
                   error);
}
