// Frame time, FPS and GPU utilisation along the run, and the same figures for one stretch of it.
#include "analysis/tally.h"
#include "analysis/timeline/window.h"
#include "analysis/timeline/zoom.h"
#include "base/clock.h"

// Consecutive frames, or a stretch of a run that has none.
typedef struct {
    Span span;
    int64_t count;
    int64_t total_ns;
    int64_t gpu_ns;
    const FrameRow *first;
    const FrameRow *last;
    const FrameRow *worst;
} Sample;

static const Column sample_columns[] = {
    {"start_ns", "Start", UNIT_TIME},
    {"duration_ns", "Length", UNIT_DURATION},
    {"first_frame", "First frame", UNIT_PLAIN},
    {"last_frame", "Last frame", UNIT_PLAIN},
    {"fps", "FPS", UNIT_REAL},
    {"mean_ns", "Mean frame", UNIT_DURATION},
    {"max_ns", "Worst frame", UNIT_DURATION},
    {"worst_frame", NULL, UNIT_PLAIN},
    {"gpu_ns", "GPU per frame", UNIT_DURATION},
    {"gpu_busy_share", "GPU busy", UNIT_SHARE},
    {"startup", NULL, UNIT_FLAG},
    {0},
};

static Span span_of_frame(const FrameRow *frame) {
    return span_of(frame->start_ns, frame->duration_ns);
}

static bool is_inside(const FrameRow *frame, Span window) {
    Span span = span_of_frame(frame);
    return frame->start_ns != MISSING && span.start < window.end && span.end > window.start;
}

static void take_frame(Sample *sample, const FrameRow *frame) {
    Span span = span_of_frame(frame);
    if (sample->count++ == 0) {
        sample->first = sample->worst = frame;
        sample->span = span;
    }

    bool timed = sample->gpu_ns != MISSING && frame->gpu_busy_ns != MISSING;
    sample->gpu_ns = timed ? add_clamped(sample->gpu_ns, frame->gpu_busy_ns) : MISSING;
    sample->total_ns = add_clamped(sample->total_ns, span.end - span.start);
    sample->span.end = larger(sample->span.end, span.end);
    sample->worst = frame->duration_ns > sample->worst->duration_ns ? frame : sample->worst;
    sample->last = frame;
}

// Another tool's file may give each frame's GPU time and no events.
static Cell busy_cell(const Sample *sample, const Coverage *gpu) {
    if (gpu->spans.count) {
        return share_cell(coverage_within(gpu, sample->span),
                          sample->span.end - sample->span.start);
    }
    return share_cell(smaller(sample->gpu_ns, sample->total_ns), sample->total_ns);
}

static void add_sample(Table *table, const Sample *sample, const Coverage *gpu) {
    bool any = sample->count > 0;
    table_add(table, integer_cell(sample->span.start),
              integer_cell(sample->span.end - sample->span.start),
              integer_cell(any ? sample->first->number : MISSING),
              integer_cell(any ? sample->last->number : MISSING),
              share_cell(sample->count * SECOND, sample->total_ns),
              per_cell(sample->total_ns, sample->count),
              integer_cell(any ? sample->worst->duration_ns : MISSING),
              integer_cell(any ? sample->worst->number : MISSING),
              per_cell(sample->gpu_ns, sample->count), busy_cell(sample, gpu),
              integer_cell(any && sample->first->startup == true));
}

// The start-up frame stays alone, so that a plot can leave it out of its scale.
static bool belongs_with(const Sample *sample, const FrameRow *frame, int shift) {
    return sample->first->startup != true &&
           sample->span.start >> shift == frame->start_ns >> shift;
}

static void sample_frames(Table *table, const Frames *frames, Window window, const Coverage *gpu) {
    int shift = cell_shift(window.span.end - window.span.start, window.width);
    Sample sample = {0};
    array_each (frame, frames) {
        if (!is_inside(*frame, window.span)) {
            continue;
        }
        if (sample.count && !belongs_with(&sample, *frame, shift)) {
            add_sample(table, &sample, gpu);
            sample = (Sample){0};
        }
        take_frame(&sample, *frame);
    }
    if (sample.count) {
        add_sample(table, &sample, gpu);
    }
}

static void sample_time(Table *table, Window window, const Coverage *gpu) {
    int64_t step = INT64_C(1) << cell_shift(window.span.end - window.span.start, window.width);
    for (int64_t start = window.span.start / step * step;
         gpu->spans.count && start < window.span.end; start += step) {
        add_sample(table, &(Sample){.span = {start, start + step}}, gpu);
    }
}

bool answer_overview(Zoom *zoom, const Selection *selection, const Question *question) {
    Window window;
    if (!window_make(&window, question)) {
        return false;
    }

    const Coverage *gpu = zoom_gpu_work(zoom, selection->process);
    Table *table =
        report_add_table(question->report, &(Table){.key = "samples", .columns = sample_columns});
    if (selection->frames.count) {
        sample_frames(table, &selection->frames, window, gpu);
    } else {
        sample_time(table, window, gpu);
    }
    return true;
}

static void add_stretch(Zoom *zoom, const Selection *selection, Report *report, Span span) {
    Sample sample = {0};
    array_each (frame, &selection->frames) {
        if (is_inside(*frame, span)) {
            take_frame(&sample, *frame);
        }
    }
    sample.span = span;

    Table *table = report_add_table(
        report, &(Table){.key = "stretch", .columns = sample_columns, .shape = SHAPE_RECORD});
    add_sample(table, &sample, zoom_gpu_work(zoom, selection->process));
}

static void add_work(const Selection *selection, const Question *question, Span span) {
    static const Column columns[] = {
        {"name", "Name", UNIT_TEXT},
        {"kind", "Kind", UNIT_TEXT},
        {"total_ns", "Inside the stretch", UNIT_DURATION},
        {"share", "Share", UNIT_SHARE},
        {"count", "Count", UNIT_COUNT},
        {0},
    };
    const Selection process = {.model = selection->model, .process = selection->process};
    uint32_t containers = KIND_BIT(EVENT_SUBMIT) | KIND_BIT(EVENT_COMMAND_BUFFER);
    Scan scan = selection_event_scan(&process, ~(containers | KIND_BIT(EVENT_DRAW)),
                                     COLUMN_BIT(EventRow, name));
    scan.times = range_of(span.start + 1, span.end - 1);

    Tally tally = {0};
    each_scanned (EventRow, event, process.model, &scan) {
        if (selection_has_event(&process, event)) {
            Span own = span_of(event->start_ns, event->duration_ns);
            tally_add(&tally, event->name, event->kind,
                      smaller(own.end, span.end) - larger(own.start, span.start));
        }
    }
    tally_rank(&tally);

    Table *table = report_add_table(
        question->report, &(Table){.key = "work", .title = "GPU work", .columns = columns});
    tally.groups.count = table_limit(table, tally.groups.count, question->limit);
    array_each (group, &tally.groups) {
        table_add(table, text_cell(model_text(process.model, group->first)),
                  text_cell(event_kind_name(group->second)), integer_cell(group->total_ns),
                  share_cell(group->total_ns, span.end - span.start), integer_cell(group->count));
    }
    tally_free(&tally);
}

bool answer_stretch(Zoom *zoom, const Selection *selection, const Question *question) {
    Window window;
    if (!window_make(&window, question)) {
        return false;
    }

    if (argument_text(question->arguments, "frames")) {
        window.span = (Span){span_of_frame(selection->frames.items[0]).start,
                             span_of_frame(*array_last(&selection->frames)).end};
    }
    add_stretch(zoom, selection, question->report, window.span);
    add_work(selection, question, window.span);
    return true;
}

static bool answer_overview_once(const Question *question) {
    return zoom_answer_once(&overview_view, question);
}

static bool answer_stretch_once(const Question *question) {
    return zoom_answer_once(&stretch_view, question);
}

const View overview_view = {
    .name = "overview",
    .summary = "frame time, FPS and GPU utilisation along the run",
    .options = (const Option[]){WINDOW_OPTIONS, WIDTH_OPTION, {0}},
    .answer = answer_overview_once,
};

const View stretch_view = {
    .name = "stretch",
    .summary = "the frames and GPU work in a stretch of time",
    .options = (const Option[]){WINDOW_OPTIONS, {0}},
    .answer = answer_stretch_once,
};
