// One wave, and how it compares with the others.
#include "analysis/names.h"
#include "analysis/occupancy/recorded.h"
#include "analysis/require.h"

typedef struct {
    int64_t alongside; // in flight at its middle, itself included
    Mean shorter;      // of its shader's waves that were timed, or not, as it was
} Standing;

static Standing standing_of(const Wave *wave, const Waves *all) {
    int64_t middle = wave->span.start + wave->row.duration_ns / 2;
    Standing standing = {0};
    array_each (other, all) {
        if (other->span.start <= middle && middle <= other->span.end) {
            standing.alongside = add_clamped(standing.alongside, other->row.weight);
        }
        if (other->row.pipeline == wave->row.pipeline && other->row.stage == wave->row.stage &&
            other->row.timed == wave->row.timed) {
            mean_add(&standing.shorter, other->row.duration_ns < wave->row.duration_ns,
                     other->row.weight);
        }
    }
    return standing;
}

static void describe(Report *report, Model *model, const Wave *wave, const Waves *all) {
    static const Column columns[] = {
        {"id", "Wave", UNIT_PLAIN},
        {"pipeline", NULL, UNIT_PLAIN},
        {"pipeline_name", "Pipeline", UNIT_TEXT},
        {"stage", "Stage", UNIT_TEXT},
        {"event", "Event", UNIT_PLAIN},
        {"frame_number", "Frame", UNIT_COUNT},
        {"start_ns", "Start", UNIT_TIME},
        {"duration_ns", "Duration", UNIT_DURATION},
        {"basis", "Basis", UNIT_TEXT},
        {"longer_than", "Longer than, of its shader's", UNIT_SHARE},
        {"in_flight", "In flight meanwhile", UNIT_COUNT},
        {"lanes", "Lanes", UNIT_COUNT},
        {"rays", "Rays", UNIT_COUNT},
        {"weight", "Stands for", UNIT_COUNT},
        {"timed", "Slowed by timing", UNIT_FLAG},
        {0},
    };
    const WaveRow *row = &wave->row;
    Standing standing = standing_of(wave, all);
    Table *table = report_add_table(
        report, &(Table){.key = "wave", .title = "Wave", .columns = columns, .shape = SHAPE_FACTS});

    table_add(
        table, id_cell(wave->id), id_cell(row->pipeline),
        pipeline_words_cell(report, model, row->pipeline), name_cell(model, row->stage),
        id_cell(row->event), frame_number_cell(model, row->frame), integer_cell(row->start_ns),
        integer_cell(row->duration_ns), text_cell(row->estimated == true ? "estimated" : "sampled"),
        mean_cell(standing.shorter), integer_cell(standing.alongside), integer_cell(row->lanes),
        optional_cell(row->rays), integer_cell(row->weight), optional_cell(row->timed));
}

static bool answer(const Question *question) {
    Id id;
    if (!require_id(question, "occupancy", &id)) {
        return false;
    }

    Waves all = read_waves(question->model, (Range){0}, &(ShaderFilter){0});
    array_each (wave, &all) {
        if (wave->id == id) {
            describe(question->report, question->model, wave, &all);
        }
    }
    array_free(&all);

    if (question->report->tables.count == 0) {
        fail_for_lack_of(question, "wave", id);
        return suggest(question->error, "The waves view lists the ids, with --each.");
    }
    return true;
}

const View wave_view = {
    .name = "wave",
    .summary = "one wave, and how it compares with the others",
    .options = (const Option[]){{.name = "id", .value = "ID", .help = "the wave"}, {0}},
    .answer = answer,
};
