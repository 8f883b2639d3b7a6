// When a display refreshed, and which refreshes had no new frame. Unless the driver tells us, these
// are estimates from the times at which frames ended.
#include "analysis/bound.h"
#include "analysis/frames.h"
#include "analysis/presentations.h"
#include "analysis/refresh.h"
#include "base/clock.h"

enum {
    USUAL_ROWS = 1000,
    MOST_ROWS = 1000000,
    FRAMES_TO_ESTIMATE_FROM = 240,
    STEADYING = 8, // a frame's end pulls the estimate towards itself by this fraction of the gap
};

static const Option options[] = {
    {.name = "refresh", .value = "HZ", .help = "the display's rate, instead of an estimate"},
    {.name = "missed", .help = "list only the missed ones"},
    {0},
};

typedef struct {
    int64_t period_ns;
    bool estimated;
    bool locked; // frames follow the display, so their ends tell its phase
    Range times;
    bool only_missed;
    Range rows; // the places of those to list

    Table *table;
    int64_t listable;
    int64_t vsyncs;
    int64_t missed;
} Display;

// Counts `count` refreshes, the first at `time_ns`, and lists those that are asked for.
static void add_refreshes(Display *display, const FrameRow *frame, int64_t time_ns, int64_t count,
                          bool missed) {
    int64_t period = display->period_ns;
    if (display->times.limited) {
        Span times = span_of(display->times.first, display->times.last - display->times.first);
        int64_t early = smaller(count, (larger(times.start - time_ns, 0) + period - 1) / period);
        time_ns += early * period;
        count =
            smaller(count - early, times.end < time_ns ? 0 : (times.end - time_ns) / period + 1);
    }

    display->vsyncs += count;
    display->missed += missed ? count : 0;
    if (display->only_missed && !missed) {
        return;
    }

    for (int64_t index = larger(display->rows.first - display->listable, 0);
         index < count && display->listable + index <= display->rows.last; index++) {
        table_add(display->table, integer_cell(time_ns + index * period), integer_cell(missed),
                  id_cell(frame ? frame->id : 0), integer_cell(frame ? frame->number : MISSING));
    }
    display->listable += count;
}

// A frame is shown at the refresh nearest its end, and misses those between that and the last.
static void follow_frames(Display *display, const Frames *frames) {
    int64_t period = display->period_ns;
    int64_t last = frame_span(frames->items[0]).start;

    array_each (frame, frames) {
        int64_t end = frame_span(*frame).end;
        int64_t count = (end - last + period / 2) / period;
        if ((*frame)->startup == true) {
            last = end;
        } else if (count > 0) {
            add_refreshes(display, *frame, last + period, count - 1, true);
            last += count * period;
            last += display->locked ? (end - last) / STEADYING : 0;
            add_refreshes(display, *frame, last, 1, false);
        }
    }
}

// A stretch of time takes whatever was shown in it; frames take only their own refreshes.
static void follow_driver(Display *display, const Selection *selection, const Presentations *all) {
    array_each (shown, all) {
        int64_t period = display->period_ns = shown->refresh_ns;
        int64_t last = shown == all->items ? shown->time_ns - period : shown[-1].time_ns;
        int64_t count = (shown->time_ns - last + period / 2) / period;
        if (count > 0 && (display->times.limited || selection_has_frame(selection, shown->frame))) {
            const FrameRow *frame = model_find(selection->model, FrameRow, shown->frame);
            add_refreshes(display, frame, last + period, count - 1, true);
            add_refreshes(display, frame, shown->time_ns, 1, false);
        }
    }
}

static bool read_period(const Question *question, int64_t *period_ns) {
    const char *text = argument_text(question->arguments, "refresh");
    if (!text) {
        return true;
    }

    char *end;
    double rate = strtod(text, &end);
    if (*end || !(rate >= 1 && rate <= 10000)) {
        return fail(question->error, "--refresh takes a rate in Hz, such as 59.94, not '%s'.",
                    text);
    }
    *period_ns = (int64_t)(SECOND / rate + 0.5);
    return true;
}

// A short range has too few frames to estimate from, and a long one more than are needed.
static Selection frames_around(const Selection *selection) {
    const FrameRow *middle = selection->frames.items[selection->frames.count / 2];
    Selection around = selection_during(selection, (Range){0});
    Range numbers = range_of(add_clamped(middle->number, -FRAMES_TO_ESTIMATE_FROM / 2), INT64_MAX);
    const SurfaceFrames *surface = selection->surface;
    Frames later =
        surface->in_order ? frames_within(&surface->frames, numbers, (Range){0}) : surface->frames;

    for (size_t index = 0; index < later.count && around.frames.count < FRAMES_TO_ESTIMATE_FROM;
         index++) {
        const FrameRow *frame = later.items[index];
        if (frame->startup != true && range_holds(numbers, frame->number)) {
            array_add(&around.frames, frame);
        }
    }
    return around;
}

static void find_rhythm(Display *display, const Selection *selection) {
    Selection around = frames_around(selection);
    display->period_ns = display->period_ns ? display->period_ns : estimate_refresh_period(&around);
    display->locked = display->period_ns != MISSING && frames_follow(&around, display->period_ns);
    array_free(&around.frames);
}

// Returns what the rate is known from, or NULL if it is not known.
static const char *follow_display(Display *display, const Selection *selection) {
    bool given = display->period_ns;
    Presentations presentations = given ? (Presentations){0} : presentations_around(selection);
    display->estimated = !presentations.count;
    follow_driver(display, selection, &presentations);
    array_free(&presentations);
    if (!display->estimated) {
        return "driver";
    }

    find_rhythm(display, selection);
    if (display->period_ns == MISSING) {
        return NULL;
    }
    follow_frames(display, &selection->frames);
    return given ? "--refresh" : "frame times";
}

static Table *add_display_table(Report *report) {
    static const Column columns[] = {
        {"surface", NULL, UNIT_PLAIN},          {"refresh_hz", "Refresh, Hz", UNIT_REAL},
        {"period_ns", "Period", UNIT_DURATION}, {"source", "Rate from", UNIT_TEXT},
        {"estimated", "Estimate", UNIT_FLAG},   {"vsyncs", "Vsyncs", UNIT_COUNT},
        {"missed", "Missed", UNIT_COUNT},       {0},
    };
    return report_add_table(report,
                            &(Table){.key = "display", .columns = columns, .shape = SHAPE_RECORD});
}

static Table *add_vsyncs_table(Report *report) {
    static const Column columns[] = {
        {"time_ns", "Time", UNIT_TIME},
        {"missed", "Missed", UNIT_FLAG},
        {"frame", NULL, UNIT_PLAIN},
        {"frame_number", "Frame", UNIT_PLAIN},
        {0},
    };
    return report_add_table(report,
                            &(Table){.key = "vsyncs", .title = "Vsyncs", .columns = columns});
}

static bool list_vsyncs(const Question *question, Selection *selection) {
    int64_t limit = limit_or(question, USUAL_ROWS);
    Display display = {
        .only_missed = argument_text(question->arguments, "missed"),
        .rows = range_of(question->offset, (limit ? limit : MOST_ROWS) - 1),
    };
    if (!read_period(question, &display.period_ns) ||
        !argument_times(question->arguments, &display.times, question->error)) {
        return false;
    }

    Table *summary = add_display_table(question->report);
    display.table = add_vsyncs_table(question->report);
    if (!check_for_frames(question->report, selection)) {
        return true;
    }

    const char *source = follow_display(&display, selection);
    if (!source) {
        report_note(question->report, "These frames follow no display's refresh. To see what a "
                                      "display would miss, give its rate: --refresh 60");
        return true;
    }

    display.table->omitted = (size_t)display.listable - display.table->row_count;
    table_add(summary, id_cell(selection->frames.items[0]->surface),
              share_cell(SECOND, display.period_ns), integer_cell(display.period_ns),
              text_cell(source), integer_cell(display.estimated), integer_cell(display.vsyncs),
              integer_cell(display.missed));
    return true;
}

static bool answer(const Question *question) {
    return answer_about_selection(question, list_vsyncs);
}

const View vsync_view = {
    .name = "vsync",
    .summary = "a display's refreshes, and those that were missed",
    .options = options,
    .answer = answer,
};
