#include "record/hud/pace.h"

#include "analysis/statistics.h"
#include "base/clock.h"
#include "base/range.h"

#include <math.h>

static bool follows(const Pace *pace, const FrameRow *frame) {
    return frame->surface == pace->latest.surface || frame->number > pace->latest.number + 1 ||
           frame->start_ns + frame->duration_ns - pace_end(pace) > SECOND || !pace->latest.id;
}

void pace_add(Pace *pace, const FrameRow *frame, int64_t column_ns, Figures *figures) {
    if (frame->startup || !follows(pace, frame)) {
        return;
    }
    pace->latest = *frame;
    pace->count++;
    pace->total_ns += frame->duration_ns;

    size_t place = pace->recent_count++ % MAX_RECENT_FRAMES;
    pace->recent[place].end_ns = pace_end(pace);
    pace->recent[place].duration_ns = frame->duration_ns;

    int64_t last = pace_end(pace) / column_ns;
    for (int64_t column = larger(frame->start_ns / column_ns, last - PLOT_COLUMNS); column <= last;
         column++) {
        series_raise(&figures->frame_times, column, (double)frame->duration_ns);
    }
}

static double slowest_percent(const Pace *pace, int64_t from_ns) {
    Durations durations = {0};
    for (uint64_t index = pace->recent_count; index-- > 0 && durations.count < MAX_RECENT_FRAMES;) {
        if (pace->recent[index % MAX_RECENT_FRAMES].end_ns < from_ns) {
            break;
        }
        array_add(&durations, pace->recent[index % MAX_RECENT_FRAMES].duration_ns);
    }

    durations_sort(&durations);
    double mean = (double)mean_of_longest(&durations, 0.01);
    array_free(&durations);
    return mean;
}

void pace_summarise(Pace *pace, int64_t column_ns, Figures *figures) {
    figures->frame_ns = figures->slow_frame_ns = NAN;
    if (pace->count) {
        figures->frame_ns = (double)pace->total_ns / (double)pace->count;
        figures->slow_frame_ns = slowest_percent(pace, pace_end(pace) - PLOT_COLUMNS * column_ns);
    }
    pace->count = pace->total_ns = 0;
}
