#include "probe/core/backlog.h"

#include "base/container.h"
#include "base/range.h"
#include "probe/core/facts.h"
#include "probe/core/plan.h"
#include "probe/core/stream.h"

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

// In parts of the memory. Past the first, whole frames are skipped. The second also cuts a frame
// short, which is all that can be done for a program that marks none.
enum {
    PARTS_FOR_SKIPPING = 8,
    PARTS_FOR_CUTTING = 4
};

static struct {
    _Atomic int64_t bytes;
    _Atomic int64_t first_skipped;
    _Atomic int64_t end_of_skipped;
    _Atomic bool skips_open_frame; // which is counted once it has ended
    _Atomic bool has_cut_open_frame;
} backlog;

static int64_t memory_size;

static void measure_memory(void) {
    struct rlimit limit = {.rlim_cur = RLIM_INFINITY};
    getrlimit(RLIMIT_RSS, &limit);

    uint64_t size = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    size = limit.rlim_cur < size ? limit.rlim_cur : size;
    memory_size = smaller((int64_t)(size < SIZE_MAX ? size : SIZE_MAX), container_memory_limit(""));
}

static bool exceeds_one_of(int64_t parts) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, measure_memory);
    return backlog.bytes > memory_size / parts;
}

static void explain(void) {
    publish_notice(NOTICE_MISSING, "Some captures were left out, since they came faster than they "
                                   "could be saved. Use fewer --frames, or a smaller --scale.");
}

static bool are_skipped(int64_t first, int64_t last) {
    return first >= backlog.first_skipped && last < backlog.end_of_skipped;
}

void backlog_count(int64_t bytes) {
    if (bytes) {
        backlog.bytes += bytes;
    }
}

bool backlog_rules_out(int64_t first, int64_t last) {
    bool is_cut_short = last != ANY_LATER_FRAME && exceeds_one_of(PARTS_FOR_CUTTING);
    if (is_cut_short && !backlog.skips_open_frame &&
        !atomic_exchange(&backlog.has_cut_open_frame, true)) {
        count_loss(LOSS_CAPTURES, 1);
        explain();
    }
    return is_cut_short || are_skipped(first, last);
}

// What is being recorded now has no captures, so no frame that may run it can have all of its own.
void backlog_begin_frame(int64_t number, bool wants_captures) {
    count_loss(LOSS_CAPTURES, backlog.skips_open_frame);
    backlog.has_cut_open_frame = false;
    if (wants_captures && exceeds_one_of(PARTS_FOR_SKIPPING)) {
        backlog.first_skipped = number;
        backlog.end_of_skipped = number + LONGEST_RECORDING_LEAD + 1;
    }

    backlog.skips_open_frame = wants_captures && are_skipped(number, number);
    if (backlog.skips_open_frame) {
        explain();
    }
}

void backlog_forget(void) {
    backlog.bytes = backlog.first_skipped = backlog.end_of_skipped = 0;
    backlog.skips_open_frame = backlog.has_cut_open_frame = false;
}
