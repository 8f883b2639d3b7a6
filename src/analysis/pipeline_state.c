#include "analysis/pipeline_state.h"

#include "analysis/code/stages.h"
#include "analysis/compiles.h"
#include "analysis/lookup.h"
#include "analysis/names.h"
#include "analysis/require.h"

typedef struct {
    const char *name;
    const char *words[12]; // any of which, in a key, puts it in this stage
} Stage;

// In the order in which work passes through them. A key belongs to the first that claims it.
static const Stage stages[] = {
    {"input assembly", {"vertex", "topology", "restart", "index", "attribute"}},
    {"tessellation", {"patch", "tessellation"}},
    {"rasteriser",
     {"viewport", "scissor", "cull", "front face", "polygon", "line", "bias", "clamp", "discard",
      "raster"}},
    {"multisampling", {"sample", "alpha to"}},
    {"depth and stencil", {"depth", "stencil"}},
    {"output", {"blend", "logic", "colour", "color", "write mask"}},
    {"other", {""}},
};

static const Stage *stage_of(const char *key) {
    for (const Stage *stage = stages;; stage++) {
        for (const char *const *word = stage->words; *word; word++) {
            if (strcasestr(key ? key : "", *word)) {
                return stage;
            }
        }
    }
}

static void add_stage(Table *table, const Lookup *states, const Stage *stage, uint64_t hash,
                      const char *source) {
    each_looked_up(StateRow, row, states, hash) {
        const char *key = model_text(states->model, row->key);
        if (!stage || stage_of(key) == stage) {
            table_add(table, text_cell(stage ? stage->name : "pass"), text_cell(key),
                      name_cell(states->model, row->value), text_cell(source));
        }
    }
}

static void add_state(Report *report, Model *model, uint64_t fixed, const EventRow *event) {
    static const Column columns[] = {
        {"stage", "Stage", UNIT_TEXT},
        {"key", "State", UNIT_TEXT},
        {"value", "Value", UNIT_TEXT},
        {"source", "Set by", UNIT_TEXT},
        {0},
    };
    Table *table =
        report_add_table(report, &(Table){.key = "state", .title = "State", .columns = columns});
    bool is_pass = event && event->kind == EVENT_PASS;

    Lookup states = lookup_by(model, StateRow, hash);
    add_stage(table, &states, NULL, is_pass ? event->state : 0, "pass");
    for (const Stage *stage = stages; stage < stages + COUNT_OF(stages); stage++) {
        add_stage(table, &states, stage, fixed, "pipeline");
        add_stage(table, &states, stage, event && !is_pass ? event->state : 0, "dynamic");
    }
    lookup_free(&states);
}

static void add_shaders(Report *report, Model *model, Id pipeline) {
    static const Column columns[] = {{"stage", "Stage", UNIT_TEXT},
                                     {"entry", "Entry", UNIT_TEXT},
                                     {"hash", "Hash", UNIT_TEXT},
                                     {0}};
    Table *table = report_add_table(
        report, &(Table){.key = "shaders", .title = "Shaders", .columns = columns});
    StageFinder finder = stage_finder_make(model);
    Stages shaders = stages_of(&finder, pipeline);
    array_each (shader, &shaders) {
        table_add(table, name_cell(model, (*shader)->stage), name_cell(model, (*shader)->entry),
                  hash_cell(report, (*shader)->hash));
    }
    array_free(&shaders);
    stage_finder_free(&finder);
}

static void add_pipeline(Report *report, Model *model, const PipelineRow *pipeline) {
    static const Column columns[] = {
        {"id", "Id", UNIT_PLAIN},
        {"name", "Name", UNIT_TEXT},
        {"kind", "Kind", UNIT_TEXT},
        {"hash", "Hash", UNIT_TEXT},
        {"call", NULL, UNIT_PLAIN},
        {"compile_ns", "Compiled in", UNIT_DURATION},
        {0},
    };
    Table *table = report_add_table(
        report,
        &(Table){.key = "pipeline", .title = "Pipeline", .columns = columns, .shape = SHAPE_FACTS});
    if (pipeline) {
        Map times = find_compile_times(model);
        table_add(table, id_cell(pipeline->id), name_cell(model, pipeline->name),
                  name_cell(model, pipeline->kind), hash_cell(report, pipeline->hash),
                  id_cell(pipeline->call),
                  optional_cell((int64_t)map_get(&times, (uint64_t)pipeline->call)));
        map_free(&times);
    }
}

void add_pipeline_state(Report *report, Model *model, Id pipeline, const EventRow *event) {
    const PipelineRow *row = model_find(model, PipelineRow, pipeline);
    add_pipeline(report, model, row);
    add_shaders(report, model, pipeline);
    add_state(report, model, row ? row->state : 0, event);
}

static bool answer(const Question *question) {
    Id id;
    if (!require_id(question, "pipelines", &id)) {
        return false;
    }
    if (!model_find(question->model, PipelineRow, id)) {
        fail_for_lack_of(question, "pipeline", id);
        return suggest(question->error, "The pipelines view lists the ids.");
    }

    add_pipeline_state(question->report, question->model, id, NULL);
    return true;
}

const View pipeline_view = {
    .name = "pipeline",
    .summary = "one pipeline's shaders and state",
    .options = (const Option[]){{.name = "id", .value = "ID", .help = "the pipeline"}, {0}},
    .answer = answer,
};
