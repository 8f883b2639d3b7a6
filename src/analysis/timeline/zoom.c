#include "analysis/timeline/zoom.h"

typedef bool Answer(Zoom *zoom, const Selection *selection, const Question *question);

static Answer *answer_of(const View *view) {
    if (view == &overview_view) {
        return answer_overview;
    }
    if (view == &stretch_view) {
        return answer_stretch;
    }
    return view == &timeline_view ? answer_timeline : NULL;
}

static bool ask(Zoom *zoom, Answer *answer, const Question *question) {
    Selection selection;
    bool answered = selection_make(&selection, question) && answer(zoom, &selection, question);
    selection_free(&selection);
    return answered;
}

bool zoom_run(Zoom *zoom, const View *view, const Arguments *arguments, Report *report,
              Error *error) {
    Answer *answer = answer_of(view);
    if (!answer) {
        return view_run(view, zoom->model, arguments, report, error);
    }

    Question question = {
        .model = zoom->model, .arguments = arguments, .report = report, .error = error};
    return argument_count(arguments, "limit", &question.limit, error) &&
           ask(zoom, answer, &question);
}

bool zoom_answer_once(const View *view, const Question *question) {
    Zoom zoom = {.model = question->model};
    bool answered = ask(&zoom, answer_of(view), question);
    zoom_free(&zoom);
    return answered;
}

void zoom_free(Zoom *zoom) {
    blocks_free(&zoom->blocks);
    coverage_free(&zoom->gpu_work);
}

const Blocks *zoom_blocks(Zoom *zoom) {
    if (!zoom->has_blocks) {
        zoom->blocks = blocks_build(zoom->model);
        zoom->has_blocks = true;
    }
    return &zoom->blocks;
}

const Coverage *zoom_gpu_work(Zoom *zoom, Id process) {
    if (zoom->has_gpu_work && zoom->gpu_work_process == process) {
        return &zoom->gpu_work;
    }
    coverage_free(&zoom->gpu_work);
    zoom->gpu_work = (Coverage){0};

    const Selection whole = {.model = zoom->model, .process = process};
    Scan scan = {
        .kinds = ~KIND_BIT(EVENT_DRAW),
        .columns = COLUMN_BIT(EventRow, parent) | COLUMN_BIT(EventRow, queue) |
                   COLUMN_BIT(EventRow, start_ns) | COLUMN_BIT(EventRow, duration_ns),
    };
    each_scanned (EventRow, event, zoom->model, &scan) {
        if (!event->parent && event->start_ns != MISSING && selection_has_event(&whole, event)) {
            array_add(&zoom->gpu_work.spans, span_of(event->start_ns, event->duration_ns));
        }
    }

    coverage_finish(&zoom->gpu_work);
    zoom->has_gpu_work = true;
    zoom->gpu_work_process = process;
    return &zoom->gpu_work;
}
