#include "probe/core/plan.h"

#include "base/range.h"
#include "probe/core/backlog.h"
#include "probe/core/stream.h"

// Programs record their command buffers ahead of the frame that submits them.
enum {
    DEMAND_LEAD = 2
};

// A Demand, once it has its frames.
typedef struct {
    uint32_t serial;
    _Atomic uint32_t choice;
    _Atomic uint32_t scale_percent;
    _Atomic int64_t first_frame;
    _Atomic int64_t last_frame;
} Grant;

static Grant detail_grant;
static Grant capture_grant;

static void take_demand(Grant *grant, const Demand *demand, int64_t number) {
    uint32_t serial = demand->serial;
    if (serial == grant->serial) {
        return;
    }

    grant->serial = serial;
    grant->choice = 0;
    grant->scale_percent = demand->scale_percent;
    grant->first_frame = number + DEMAND_LEAD;
    grant->last_frame = add_clamped(grant->first_frame - 1, demand->frame_count);
    grant->choice = demand->choice;
}

static uint32_t granted(const Grant *grant, int64_t first, int64_t last) {
    uint32_t choice = grant->choice;
    bool in_range = range_meets(range_of(grant->first_frame, grant->last_frame), first, last);
    return in_range ? choice : 0;
}

Detail detail_of_frames(int64_t first, int64_t last) {
    const Control *control = stream_control();
    if (last == ANY_LATER_FRAME && control->draws_on_demand) {
        return DETAIL_DRAWS;
    }

    Detail detail = control->detail;
    bool in_range = range_meets(range_of(control->first_frame, control->last_frame), first, last);
    Detail planned = detail == DETAIL_DRAWS && !in_range ? DETAIL_PASSES : detail;
    return (Detail)larger(planned, granted(&detail_grant, first, last));
}

static uint32_t captures_asked(int64_t first, int64_t last) {
    const Capture *capture = &stream_control()->capture;
    bool in_range = range_meets(range_of(capture->first_frame, capture->last_frame), first, last);
    return (in_range ? capture->kinds : 0) | granted(&capture_grant, first, last) |
           (last == ANY_LATER_FRAME ? capture->on_demand : 0);
}

uint32_t captures_of_frames(int64_t first, int64_t last) {
    uint32_t kinds = captures_asked(first, last);
    return kinds && !backlog_rules_out(first, last) ? kinds : 0;
}

uint32_t capture_scale_percent(void) {
    uint32_t demanded = capture_grant.scale_percent;
    return demanded ? demanded : stream_control()->capture.scale_percent;
}

void plan_begin_frame(int64_t number) {
    const Control *control = stream_control();
    take_demand(&detail_grant, &control->detail_demand, number);
    take_demand(&capture_grant, &control->capture_demand, number);
    backlog_begin_frame(number, captures_asked(number, number));
}

void plan_forget(void) {
    detail_grant = (Grant){0};
    capture_grant = (Grant){0};
    backlog_forget();
}
