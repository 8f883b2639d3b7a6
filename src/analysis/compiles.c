#include "analysis/compiles.h"

#include "analysis/frames.h"
#include "analysis/lookup.h"
#include "analysis/names.h"

static int by_duration(const void *left, const void *right) {
    const CallRow *one = &((const Compile *)left)->call;
    const CallRow *other = &((const Compile *)right)->call;
    return one->duration_ns != other->duration_ns ? ORDER(other->duration_ns, one->duration_ns)
                                                  : ORDER(one->id, other->id);
}

Compiles find_compiles(const Selection *selection, int64_t typical_ns) {
    Compiles compiles = {0};
    Text compile = model_find_text(selection->model, "compile");
    if (compile < 0) {
        return compiles;
    }

    Scan scan = selection_event_scan(selection, 0, 0);
    scan.spares_submissions = true;
    each_scanned (CallRow, call, selection->model, &scan) {
        if (call->kind == compile && selection_has_call(selection, call)) {
            const FrameRow *frame = model_find(selection->model, FrameRow, call->frame);
            array_add(&compiles, (Compile){
                                     .call = *call,
                                     .frame = frame,
                                     .mid_frame = frame && frame->startup != true,
                                     .hitch = frame && frame_hitches(frame, typical_ns),
                                 });
        }
    }
    array_sort(&compiles, by_duration);
    return compiles;
}

Map find_compile_times(Model *model) {
    Range ids = range_of(INT64_MAX, 0);
    each_row (PipelineRow, pipeline, model) {
        if (pipeline->call) {
            ids = range_of(smaller(ids.first, pipeline->call), larger(ids.last, pipeline->call));
        }
    }

    Map times = {0};
    Text compile = model_find_text(model, "compile");
    Scan scan = {.ids = ids,
                 .columns = COLUMN_BIT(CallRow, kind) | COLUMN_BIT(CallRow, duration_ns),
                 .spares_submissions = true};
    each_scanned (CallRow, call, model, &scan) {
        if (call->kind == compile && call->duration_ns > 0) {
            map_put(&times, (uint64_t)call->id, (uint64_t)call->duration_ns);
        }
    }
    return times;
}

static void add_totals(Report *report, const Compiles *compiles) {
    static const Column columns[] = {
        {"count", "Compiles", UNIT_COUNT},
        {"total_ns", "Total", UNIT_DURATION},
        {"mid_frame", "Mid-frame", UNIT_COUNT},
        {"mid_frame_ns", "Mid-frame total", UNIT_DURATION},
        {0},
    };
    int64_t total = 0;
    int64_t late = 0;
    int64_t late_total = 0;
    array_each (compile, compiles) {
        int64_t duration = larger(compile->call.duration_ns, 0);
        total = add_clamped(total, duration);
        late += compile->mid_frame;
        late_total = add_clamped(late_total, compile->mid_frame ? duration : 0);
    }

    Table *table = report_add_table(
        report, &(Table){.key = "totals", .columns = columns, .shape = SHAPE_RECORD});
    table_add(table, integer_cell((int64_t)compiles->count), integer_cell(total),
              integer_cell(late), integer_cell(late_total));
}

static void add_compile(Report *report, Table *table, const Lookup *pipelines,
                        const Compile *compile) {
    Model *model = pipelines->model;
    const CallRow *call = &compile->call;
    const PipelineRow *first = lookup_first(pipelines, (uint64_t)call->id);
    int64_t count = 0;
    for (const PipelineRow *row = first; row; row = lookup_next(pipelines, row)) {
        count++;
    }

    table_add(table, id_cell(call->id), name_cell(model, call->name),
              id_cell(first ? first->id : 0), name_cell(model, first ? first->name : 0),
              hash_cell(report, first ? first->hash : 0), integer_cell(count),
              id_cell(call->thread), thread_name_cell(model, call->thread), id_cell(call->frame),
              frame_number_cell(model, call->frame), integer_cell(call->start_ns),
              integer_cell(call->duration_ns), integer_cell(compile->mid_frame),
              integer_cell(compile->hitch));
}

static bool list_compiles(const Question *question, Selection *selection) {
    static const Column columns[] = {
        {"call", NULL, UNIT_PLAIN},
        {"name", "Call", UNIT_TEXT},
        {"pipeline", NULL, UNIT_PLAIN},
        {"pipeline_name", "Pipeline", UNIT_TEXT},
        {"hash", "Hash", UNIT_TEXT},
        {"pipelines", "Made", UNIT_COUNT},
        {"thread", NULL, UNIT_PLAIN},
        {"thread_name", "Thread", UNIT_TEXT},
        {"frame", NULL, UNIT_PLAIN},
        {"frame_number", "Frame", UNIT_COUNT},
        {"start_ns", NULL, UNIT_TIME},
        {"duration_ns", "Duration", UNIT_DURATION},
        {"mid_frame", "Mid-frame", UNIT_FLAG},
        {"hitch", "Hitch", UNIT_FLAG},
        {0},
    };
    int64_t typical = typical_frame_time(selection);
    selection_make_exact(selection, question);
    Compiles compiles = find_compiles(selection, typical);
    add_totals(question->report, &compiles);

    Lookup pipelines = lookup_by(question->model, PipelineRow, call);
    Table *table = report_add_table(
        question->report,
        &(Table){.key = "compiles", .title = "Longest compiles", .columns = columns});
    compiles.count = table_limit(table, compiles.count, question->limit);
    array_each (compile, &compiles) {
        add_compile(question->report, table, &pipelines, compile);
    }
    lookup_free(&pipelines);
    array_free(&compiles);
    return true;
}

static bool answer(const Question *question) {
    return answer_about_selection(question, list_compiles);
}

const View compiles_view = {
    .name = "compiles",
    .summary = "how long pipelines took to compile, and which did so mid-frame",
    .answer = answer,
};
