#include "analysis/code/shaders.h"

#include "analysis/code/documents.h"
#include "analysis/code/stages.h"
#include "analysis/names.h"

enum {
    WAS_READ = 1 << 0,
    IS_KEPT = 1 << 1,
    QUERIES_RAYS = 1 << 2,
};

static const Column columns[] = {
    {"pipeline", "Id", UNIT_PLAIN},
    {"number", "Shader", UNIT_PLAIN},
    {"pipeline_name", "Pipeline", UNIT_TEXT},
    {"stage", "Stage", UNIT_TEXT},
    {"entry", NULL, UNIT_TEXT},
    {"hash", NULL, UNIT_TEXT},
    {"share", "Time", UNIT_SHARE},
    {"basis", "Basis", UNIT_TEXT},
    {"ticks", "Ticks", UNIT_COUNT},
    {"samples", "Samples", UNIT_COUNT},
    {"invocations", "Calls (counted)", UNIT_COUNT},
    {"active_lanes", "Lanes (sampled)", UNIT_SHARE},
    {"rays", "Rays (counted)", UNIT_COUNT},
    {"ray_queries", "Queries (counted)", UNIT_COUNT},
    {"inline_rays", "Inline rays", UNIT_FLAG},
    {"has_code", NULL, UNIT_FLAG},
    {0},
};

ShaderTable shader_table_start(Report *report, const Catalogue *catalogue, const Table *model) {
    Table complete = *model;
    complete.columns = columns;
    return (ShaderTable){
        .report = report, .catalogue = catalogue, .table = report_add_table(report, &complete)};
}

static uint64_t traits_of(ShaderTable *table, const Shader *shader) {
    if (!map_get(&table->code_traits, shader->row.hash)) {
        ShaderCode code = shader_code_read(table->catalogue->model, NULL, &shader->row);
        map_put(&table->code_traits, shader->row.hash,
                WAS_READ | (code.kind != CODE_ABSENT ? IS_KEPT : 0) |
                    (spirv_has_ray_queries(&code.module) ? QUERIES_RAYS : 0));
        shader_code_free(&code);
    }
    return map_get(&table->code_traits, shader->row.hash);
}

bool has_ray_queries(ShaderTable *table, const Shader *shader) {
    return shader->ray_queries > 0 || (traits_of(table, shader) & QUERIES_RAYS);
}

static Cell basis_cell(const Shader *shader) {
    bool is_measured = shader->ticks != MISSING || shader->samples != MISSING;
    return text_cell(!is_measured ? NULL : shader->is_estimated ? "estimated" : "sampled");
}

void shader_table_add(ShaderTable *table, const Shader *shader) {
    const Catalogue *catalogue = table->catalogue;
    Model *model = catalogue->model;
    const ShaderRow *row = &shader->row;

    table_add(table->table, id_cell(row->pipeline), integer_cell(shader->number),
              pipeline_words_cell(table->report, model, row->pipeline),
              name_cell(model, row->stage), name_cell(model, row->entry),
              hash_cell(table->report, row->hash),
              shader->samples != MISSING ? share_cell(shader->samples, catalogue->samples)
                                         : share_cell(shader->ticks, catalogue->ticks),
              basis_cell(shader), integer_cell(shader->ticks), integer_cell(shader->samples),
              integer_cell(shader->invocations), mean_cell(shader->active_lanes),
              optional_cell(shader->rays), optional_cell(shader->ray_queries),
              optional_cell(has_ray_queries(table, shader)),
              integer_cell((traits_of(table, shader) & IS_KEPT) != 0));
    if (shader->ticks != MISSING && is_invoked_by_rays(model, row->stage)) {
        report_note(table->report, "A shader that traces rays includes the time of the shaders "
                                   "that they invoke.");
    }
}

void shader_table_finish(ShaderTable *table) {
    map_free(&table->code_traits);
}

static bool list_shaders(const Question *question, const Catalogue *catalogue) {
    ShaderFilter filter;
    if (!shader_filter_make(&filter, question->model, question->arguments, question->error)) {
        return false;
    }

    Array(const Shader *) listed = {0};
    array_each (shader, &catalogue->shaders) {
        if (filter_passes(&filter, shader->row.pipeline, shader->row.stage)) {
            array_add(&listed, shader);
        }
    }

    ShaderTable table = shader_table_start(question->report, catalogue,
                                           &(Table){.key = "shaders", .title = "Shaders"});
    listed.count = table_limit(table.table, listed.count, question->limit);
    array_each (shader, &listed) {
        shader_table_add(&table, *shader);
    }
    shader_table_finish(&table);
    array_free(&listed);

    add_disturbance(question->report, catalogue, NULL);
    if (catalogue->ticks == MISSING && catalogue->samples == MISSING) {
        report_note(question->report, "No shader was measured here. For their code and its time, "
                                      "record with --capture shaders.");
    }
    return true;
}

static bool answer(const Question *question) {
    return answer_about_shaders(question, list_shaders);
}

const View shaders_view = {
    .name = "shaders",
    .summary = "shaders and kernels by their time, with calls and active lanes",
    .options = (const Option[]){SHADER_FILTER_OPTIONS, {0}},
    .answer = answer,
};
