#include "analysis/pipelines.h"

#include "analysis/compiles.h"
#include "analysis/lookup.h"
#include "analysis/names.h"
#include "analysis/tally.h"

enum {
    MOST_SHADERS_NAMED = 6
};

static const Column columns[] = {
    {"id", "Id", UNIT_PLAIN},
    {"name", "Pipeline", UNIT_TEXT},
    {"hash", "Hash", UNIT_TEXT},
    EVENT_GROUP_COLUMNS,
    {"kind", "Kind", UNIT_TEXT},
    {"compile_ns", "Compiled in", UNIT_DURATION},
    {"call", NULL, UNIT_PLAIN},
    {"shaders", NULL, UNIT_TEXT},
    {0},
};

// Returns how many passes cannot be credited to a pipeline, because they used several.
static int64_t tally_pipelines(Tally *tally, const Selection *selection) {
    int64_t mixed_passes = 0;
    bool has_draws = false;
    each_total (total, selection_scope(selection), WORK_KINDS) {
        if (are_expanded_draws(total)) {
            continue;
        }
        if (total->pipeline) {
            tally_add_total(tally, (GroupKey){.first = total->pipeline}, total);
        } else if (total->kind == EVENT_PASS && (total->traits & TRAIT_HOLDS_DRAWS)) {
            mixed_passes += total->count;
        }
        has_draws |= total->kind == EVENT_DRAW;
    }
    tally_rank(tally);
    return has_draws ? 0 : mixed_passes;
}

static Cell shaders_cell(Report *report, const Lookup *shaders, Id pipeline) {
    const char *list = NULL;
    const ShaderRow *shader = lookup_first(shaders, (uint64_t)pipeline);
    for (int count = 0; shader && count < MOST_SHADERS_NAMED; count++) {
        const char *stage = model_text(shaders->model, shader->stage);
        const char *hash = hash_cell(report, shader->hash).text;
        list =
            join_words(&report->arena, list,
                       stage && hash ? arena_format(&report->arena, "%s %s", stage, hash) : stage);
        shader = lookup_next(shaders, shader);
    }
    return text_cell(join_words(&report->arena, list, shader ? "…" : NULL));
}

static void add_rows(Report *report, Table *table, const Selection *selection, const Tally *tally) {
    Model *model = selection->model;
    int64_t busy = selection_gpu_busy(selection);
    Lookup shaders = lookup_by(model, ShaderRow, pipeline);
    Map compile_times = find_compile_times(model);

    array_each (group, &tally->groups) {
        const PipelineRow *found = model_find(model, PipelineRow, group->first);
        PipelineRow pipeline = found ? *found : (PipelineRow){0};
        table_add(table, id_cell(group->first), name_cell(model, pipeline.name),
                  hash_cell(report, pipeline.hash),
                  EVENT_GROUP_CELLS(group, selection->frames.count, busy),
                  name_cell(model, pipeline.kind),
                  optional_cell((int64_t)map_get(&compile_times, (uint64_t)pipeline.call)),
                  id_cell(pipeline.call), shaders_cell(report, &shaders, pipeline.id));
        if (group->estimated) {
            report_note(report,
                        "Draws overlap on a GPU, so times made from single draws are estimates.");
        }
    }
    map_free(&compile_times);
    lookup_free(&shaders);
}

void add_pipeline_details(Report *report, const Selection *selection, int64_t limit) {
    Tally tally = {0};
    if (tally_pipelines(&tally, selection)) {
        report_note(report, "Passes that use several pipelines count towards none. To split them, "
                            "record with --detail draws.");
    }

    Table *table = report_add_table(
        report,
        &(Table){.key = "pipelines", .title = "Most expensive pipelines", .columns = columns});
    tally.groups.count = table_limit(table, tally.groups.count, limit);
    if (tally.groups.count) {
        add_rows(report, table, selection, &tally);
    }
    tally_free(&tally);
}

void add_pipeline_costs(Report *report, const Selection *selection, int64_t limit) {
    add_pipeline_details(report, selection, limit);
    table_hide(report, *array_last(&report->tables),
               (const char *[]){"id", "kind", "compile_ns", NULL});
}
