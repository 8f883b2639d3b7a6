// Frame time, FPS and GPU utilisation along the run, and the same figures for one stretch of it.
#include "analysis/selection.h"
#include "analysis/tally.h"
#include "analysis/timeline/window.h"
#include "base/clock.h"
#include "model/work.h"

// Consecutive frames, or a stretch of a run that has none.
typedef struct {
    Span span;
    int64_t count;
    int64_t total_ns;
    int64_t gpu_ns;  // of its frames' work
    int64_t busy_ns; // of any work, within the span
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
    {"disturbed", NULL, UNIT_FLAG}, // the worst frame is
    {0},
};

static bool is_inside(const FrameRow *frame, Span window) {
    Span span = frame_span(frame);
    return frame->start_ns != MISSING && span.start < window.end && span.end > window.start;
}

static void take_frame(Sample *sample, const FrameRow *frame) {
    Span span = frame_span(frame);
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

static bool has_timed_work(EventScope scope) {
    each_total (total, scope, ~KIND_BIT(EVENT_DRAW)) {
        if ((total->traits & TRAIT_OUTERMOST) && !(total->traits & TRAIT_NO_START)) {
            return true;
        }
    }
    return false;
}

typedef Array(Sample) Samples;

// False if no work of the process is timed, anywhere in the run.
static bool measure_samples(const Selection *selection, const Samples *samples, bool quickly) {
    Spans spans = {0};
    Span all = {INT64_MAX, INT64_MIN};
    array_each (sample, samples) {
        array_add(&spans, sample->span);
        all = span_around(all, sample->span);
    }

    Selection process = selection_during(selection, times_of(all));
    EventScope scope = selection_scope(&process);
    scope.quickly = quickly;
    int64_t *busy_ns = allocate(spans.count, sizeof *busy_ns);
    bool timed = gpu_busy_within(&scope, &spans, busy_ns);
    for (size_t index = 0; index < spans.count; index++) {
        samples->items[index].busy_ns = busy_ns[index];
    }
    free(busy_ns);
    array_free(&spans);

    scope.times = (Range){0};
    scope.quickly = false;
    return timed || has_timed_work(scope);
}

// Another tool's file may give each frame's GPU time and no events.
static Cell busy_cell(const Sample *sample, bool timed) {
    if (timed) {
        return share_cell(sample->busy_ns, sample->span.end - sample->span.start);
    }
    return share_cell(smaller(sample->gpu_ns, sample->total_ns), sample->total_ns);
}

static void add_sample(Table *table, const Sample *sample, bool timed) {
    bool any = sample->count > 0;
    table_add(table, integer_cell(sample->span.start),
              integer_cell(sample->span.end - sample->span.start),
              integer_cell(any ? sample->first->number : MISSING),
              integer_cell(any ? sample->last->number : MISSING),
              share_cell(sample->count * SECOND, sample->total_ns),
              per_cell(sample->total_ns, sample->count),
              integer_cell(any ? sample->worst->duration_ns : MISSING),
              integer_cell(any ? sample->worst->number : MISSING),
              per_cell(sample->gpu_ns, sample->count), busy_cell(sample, timed),
              integer_cell(any && sample->first->startup == true),
              integer_cell(any && sample->worst->disturbed == true));
}

// The start-up frame stays alone, so that a plot can leave it out of its scale.
static bool belongs_with(const Sample *sample, const FrameRow *frame, int shift) {
    return sample->first->startup != true &&
           sample->span.start >> shift == frame->start_ns >> shift;
}

static Samples sample_frames(const Frames *frames, Window window) {
    int shift = cell_shift(window.span.end - window.span.start, window.width);
    Samples samples = {0};
    array_each (frame, frames) {
        if (!is_inside(*frame, window.span)) {
            continue;
        }
        if (samples.count == 0 || !belongs_with(array_last(&samples), *frame, shift)) {
            array_add(&samples, (Sample){0});
        }
        take_frame(array_last(&samples), *frame);
    }
    return samples;
}

static Samples sample_time(Window window) {
    int64_t step = INT64_C(1) << cell_shift(window.span.end - window.span.start, window.width);
    Samples samples = {0};
    for (int64_t start = window.span.start / step * step; start < window.span.end; start += step) {
        array_add(&samples, (Sample){.span = {start, start + step}});
    }
    return samples;
}

static void add_samples(Table *table, const Selection *selection, const Samples *samples,
                        bool quickly) {
    bool timed = measure_samples(selection, samples, quickly);
    array_each (sample, samples) {
        if (sample->count || timed) {
            add_sample(table, sample, timed);
        }
    }
}

static bool survey(const Question *question, Selection *selection) {
    Window window;
    if (!window_make(&window, question)) {
        return false;
    }

    Table *table =
        report_add_table(question->report, &(Table){.key = "samples", .columns = sample_columns});
    Frames frames = selection_frames_near(selection, window.span);
    Samples samples =
        selection->frames.count ? sample_frames(&frames, window) : sample_time(window);
    add_samples(table, selection, &samples, argument_text(question->arguments, "quick"));
    array_free(&samples);
    return true;
}

static void add_stretch(const Selection *selection, Report *report, Span span) {
    Sample sample = {0};
    array_each (frame, &selection->frames) {
        if (is_inside(*frame, span)) {
            take_frame(&sample, *frame);
        }
    }
    sample.span = span;

    Table *table = report_add_table(
        report, &(Table){.key = "stretch", .columns = sample_columns, .shape = SHAPE_RECORD});
    bool timed = measure_samples(selection, &(Samples){.items = &sample, .count = 1}, false);
    add_sample(table, &sample, timed);
}

// Only a total of one event can reach beyond the span.
static int64_t time_inside(const Total *total, const EventRow *event, Span span) {
    if (!event) {
        return larger(total->total_ns, 0);
    }
    Span own = span_of(event->start_ns, event->duration_ns);
    return smaller(own.end, span.end) - larger(own.start, span.start);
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
    Selection process = selection_during(selection, range_of(span.start + 1, span.end - 1));
    uint32_t containers = KIND_BIT(EVENT_SUBMIT) | KIND_BIT(EVENT_COMMAND_BUFFER);

    Tally tally = {0};
    each_total (total, selection_scope(&process), ~(containers | KIND_BIT(EVENT_DRAW))) {
        Total inside = *total;
        inside.total_ns = time_inside(total, total_cursor.event, span);
        tally_add_total(&tally, (GroupKey){.first = total->name, .second = total->kind}, &inside);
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

static bool describe_stretch(const Question *question, Selection *selection) {
    Window window;
    if (!window_make(&window, question)) {
        return false;
    }

    if (argument_text(question->arguments, "frames")) {
        window.span = (Span){frame_span(selection->frames.items[0]).start,
                             frame_span(*array_last(&selection->frames)).end};
    }
    add_stretch(selection, question->report, window.span);
    add_work(selection, question, window.span);
    return true;
}

static bool answer_overview(const Question *question) {
    return answer_about_selection(question, survey);
}

static bool answer_stretch(const Question *question) {
    return answer_about_selection(question, describe_stretch);
}

const View overview_view = {
    .name = "overview",
    .summary = "frame time, FPS and GPU utilisation along the run",
    .options = (const Option[]){WINDOW_OPTIONS,
                                WIDTH_OPTION,
                                {.name = "quick",
                                 .help = "past 100,000 events, even out the GPU's shortest pauses"},
                                {0}},
    .answer = answer_overview,
};

const View stretch_view = {
    .name = "stretch",
    .summary = "the frames and GPU work in a stretch of time",
    .options = (const Option[]){WINDOW_OPTIONS, {0}},
    .answer = answer_stretch,
};
