// Occupancy shader by shader: what could be in flight, and the waves that were.
#include "analysis/code/catalogue.h"
#include "analysis/events/distribution.h"
#include "analysis/names.h"
#include "analysis/occupancy/recorded.h"
#include "analysis/occupancy/theory.h"
#include "analysis/tally.h"

typedef struct {
    const Question *question;
    Selection *selection;
    ShaderFilter filter;
} Inquiry;

// A group is a pipeline and a launch. Pipelines without events of their own come last.
static Tally tally_launches(const Inquiry *inquiry, const Theory *theory) {
    Tally tally = {0};
    Model *model = theory->model;
    if (model_rows(model, TABLE_COMPUTE_UNIT).count == 0) {
        return tally;
    }

    Scan scan = selection_event_scan(inquiry->selection, WORK_KINDS,
                                     TALLIED_BITS | EVENT_BIT(pipeline) | EVENT_BIT(state));
    each_scanned (EventRow, event, model, &scan) {
        if (event->pipeline && selection_has_event(inquiry->selection, event) &&
            !is_expanded_draw(event)) {
            GroupKey key = {event->pipeline, (int64_t)launch_of(theory, event->state), 0};
            tally_add_event(&tally, key, event)->extra++;
        }
    }
    each_row (ExecutableRow, executable, model) {
        tally_add(&tally, executable->pipeline, 0, MISSING);
    }
    tally_rank(&tally);
    return tally;
}

static void add_theory_row(Report *report, Table *table, Model *model, const Group *group,
                           const Occupancy *each) {
    const Demands *demands = &each->demands;
    table_add(table, id_cell(group->first), pipeline_words_cell(report, model, group->first),
              name_cell(model, each->stages), real_cell(each->share), text_cell(each->limits),
              integer_cell(each->waves), integer_cell(demands->group_size ? each->groups : MISSING),
              optional_cell(demands->group_size), integer_cell(demands->registers),
              integer_cell(demands->shared_bytes), optional_cell(group->extra),
              integer_cell(group->total_ns));
    if (each->is_upper_bound) {
        report_note(report, "Occupancy is an upper bound where the driver does not tell a unit's "
                            "shared memory, or how many groups it holds.");
    }
}

static void add_theory(const Inquiry *inquiry) {
    static const Column columns[] = {
        {"pipeline", "Id", UNIT_PLAIN},
        {"pipeline_name", "Pipeline", UNIT_TEXT},
        {"stages", "Stage", UNIT_TEXT},
        {"occupancy", "Occupancy", UNIT_SHARE},
        {"limit", "Limited by", UNIT_TEXT},
        {"waves", "Waves a unit", UNIT_COUNT},
        {"groups", "Groups a unit", UNIT_COUNT},
        {"group_size", "Group size", UNIT_COUNT},
        {"registers", "Registers", UNIT_COUNT},
        {"shared_bytes", "Shared", UNIT_BYTES},
        {"count", "Count", UNIT_COUNT},
        {"total_ns", "GPU time", UNIT_DURATION},
        {0},
    };
    Report *report = inquiry->question->report;
    Model *model = inquiry->question->model;
    Table *table = report_add_table(
        report, &(Table){.key = "theory", .title = "Theoretical occupancy", .columns = columns});
    Theory theory = theory_make(model, &report->arena);
    Tally tally = tally_launches(inquiry, &theory);
    const ShaderFilter *filter = &inquiry->filter;

    array_each (group, &tally.groups) {
        Occupancies all = theory_of(&theory, group->first, (uint64_t)group->second);
        array_each (each, &all) {
            Text stages = each->stages ? each->stages : model_find_text(model, "compute");
            bool is_of_stage =
                stages > 0 && filter->stage > 0 && includes_stage(model, stages, filter->stage);
            if (filter_passes(filter, group->first, is_of_stage ? filter->stage : 0) &&
                table_has_room(table, inquiry->question->limit)) {
                add_theory_row(report, table, model, group, each);
            }
        }
    }

    if (theory.known.count == 0) {
        report_note(report, "Theoretical occupancy needs the registers of each shader and the "
                            "GPU's limits. CUDA gives them, and under --capture shaders so do "
                            "NVIDIA's and AMD's Vulkan drivers.");
    }
    tally_free(&tally);
    theory_free(&theory);
}

static int by_shader_and_start(const void *left, const void *right) {
    const WaveRow *one = &((const Wave *)left)->row;
    const WaveRow *other = &((const Wave *)right)->row;
    return one->pipeline != other->pipeline ? ORDER(one->pipeline, other->pipeline)
           : one->stage != other->stage     ? ORDER(one->stage, other->stage)
                                            : ORDER(one->start_ns, other->start_ns);
}

// Timed waves ran slower than the rest, and count only where there are no others.
static bool has_untimed(const Wave *first, const Wave *end) {
    while (first < end && first->row.timed == true) {
        first++;
    }
    return first < end;
}

static void add_shader_waves(const Question *question, Table *table, Distribution *durations,
                             const Wave *first, const Wave *end) {
    bool skips_timed = has_untimed(first, end);
    const Wave *longest = NULL;
    Mean duration = {0};
    Mean in_flight = {0};
    int64_t count = 0;
    int64_t covered_to = INT64_MIN;

    for (const Wave *wave = first; wave < end; wave++) {
        count = add_clamped(count, wave->row.weight);
        in_flight.sum += (double)wave->row.weight * (double)wave->row.duration_ns;
        in_flight.weight +=
            (double)larger(wave->span.end - larger(wave->span.start, covered_to), 0);
        covered_to = larger(covered_to, wave->span.end);

        if (!skips_timed || wave->row.timed != true) {
            mean_add(&duration, (double)wave->row.duration_ns, wave->row.weight);
            distribution_add(durations, wave->row.duration_ns);
            longest = longest && longest->row.duration_ns >= wave->row.duration_ns ? longest : wave;
        }
    }
    if (!skips_timed) {
        report_note(question->report, "Some shaders have only timed waves, which ran slower.");
    }

    table_add(table, id_cell(first->row.pipeline),
              pipeline_words_cell(question->report, question->model, first->row.pipeline),
              name_cell(question->model, first->row.stage), integer_cell(count),
              mean_cell(in_flight), rounded_cell(duration.sum / duration.weight),
              integer_cell(longest ? longest->row.duration_ns : MISSING),
              id_cell(longest ? longest->id : 0));
}

static void add_measured(const Inquiry *inquiry) {
    static const Column columns[] = {
        {"pipeline", "Id", UNIT_PLAIN},
        {"pipeline_name", "Pipeline", UNIT_TEXT},
        {"stage", "Stage", UNIT_TEXT},
        {"waves", "Waves", UNIT_COUNT},
        {"in_flight", "In flight", UNIT_REAL},
        {"mean_ns", "Mean", UNIT_DURATION},
        {"max_ns", "Longest", UNIT_DURATION},
        {"wave", "Longest's id", UNIT_PLAIN},
        {0},
    };
    const Question *question = inquiry->question;
    Table *table = report_add_table(
        question->report,
        &(Table){.key = "measured", .title = "Waves (sampled)", .columns = columns});

    Waves waves = read_waves(question->model, inquiry->selection->times, &inquiry->filter);
    keep_selected_waves(&waves, inquiry->selection);
    array_sort(&waves, by_shader_and_start);

    Distribution durations = {0};
    for (size_t first = 0, end = 1; first < waves.count; end++) {
        const WaveRow *row = &waves.items[first].row;
        if (end == waves.count || waves.items[end].row.pipeline != row->pipeline ||
            waves.items[end].row.stage != row->stage) {
            add_shader_waves(question, table, &durations, waves.items + first, waves.items + end);
            first = end;
        }
    }
    distribution_finish(&durations);
    add_histogram(question->report, &durations);
    note_wave_basis(question->report, question->model, &waves);
    distribution_free(&durations);
    array_free(&waves);
}

static bool describe(const Question *question, Selection *selection) {
    Inquiry inquiry = {.question = question, .selection = selection};
    if (!shader_filter_make(&inquiry.filter, question->model, question->arguments,
                            question->error)) {
        return false;
    }

    selection_make_exact(selection, question);
    add_theory(&inquiry);
    add_measured(&inquiry);
    return true;
}

static bool answer(const Question *question) {
    return answer_about_selection(question, describe);
}

const View occupancy_view = {
    .name = "occupancy",
    .summary = "theoretical occupancy with what limits it, and the durations of waves",
    .options = (const Option[]){SHADER_FILTER_OPTIONS, {0}},
    .answer = answer,
};
