// Ray tracing: the shader table, the traces and builds, and the acceleration structures.
#include "analysis/code/shaders.h"
#include "analysis/code/stages.h"
#include "analysis/names.h"
#include "analysis/tally.h"

static void add_shader_table(Report *report, const Catalogue *catalogue) {
    ShaderTable table =
        shader_table_start(report, catalogue, &(Table){.key = "shaders", .title = "Shader table"});
    array_each (shader, &catalogue->shaders) {
        if (shader->row.stage == model_find_text(catalogue->model, "raygen") ||
            is_invoked_by_rays(catalogue->model, shader->row.stage) ||
            has_ray_queries(&table, shader)) {
            shader_table_add(&table, shader);
        }
    }
    if (table.table->row_count && catalogue->ticks == MISSING) {
        report_note(report, "For calls, rays and time, record with --capture shaders.");
    }
    shader_table_finish(&table);
}

static void add_frames(Report *report, const Catalogue *catalogue) {
    static const Column columns[] = {
        {"frame_number", "Frame", UNIT_COUNT},
        {"rays", "Rays (counted)", UNIT_COUNT},
        {"ray_queries", "Queries (counted)", UNIT_COUNT},
        {0},
    };
    Table *table = report_add_table(
        report, &(Table){.key = "frames", .title = "Rays by frame", .columns = columns});

    Tally frames = {0};
    each_row (ShaderProfileRow, profile, catalogue->model) {
        if ((profile->rays > 0 || profile->ray_queries > 0) &&
            shader_of_profile(catalogue, profile->id)) {
            Group *group = tally_add(&frames, profile->frame, 0, larger(profile->rays, 0));
            group->extra = add_clamped(group->extra, larger(profile->ray_queries, 0));
        }
    }
    array_each (group, &frames.groups) {
        table_add(table, frame_number_cell(catalogue->model, group->first),
                  integer_cell(group->total_ns), integer_cell(group->extra));
    }
    tally_free(&frames);
}

// A group is a command with its pipeline or state. Its `extra` adds up their elements.
static Tally tally_commands(const Selection *selection, EventKind kind) {
    Tally tally = {0};
    Scan scan = selection_event_scan(selection, KIND_BIT(kind),
                                     TALLIED_BITS | EVENT_BIT(name) | EVENT_BIT(pipeline) |
                                         EVENT_BIT(state) | EVENT_BIT(elements) | EVENT_BIT(label));
    each_scanned (EventRow, event, selection->model, &scan) {
        if (selection_has_event(selection, event)) {
            int64_t subject = kind == EVENT_BUILD ? (int64_t)event->state : event->pipeline;
            Group *group =
                tally_add_event(&tally, (GroupKey){event->name, subject, event->label}, event);
            group->extra = add_clamped(group->extra, event->elements);
        }
    }
    tally_rank(&tally);
    return tally;
}

// clang-format off
#define COMMAND_COLUMNS                             \
    {"name", "Command", UNIT_TEXT},                 \
    {"label", "Label", UNIT_TEXT},                  \
    {"count", "Count", UNIT_COUNT},                 \
    {"total_ns", "Total", UNIT_DURATION},           \
    {"max_ns", "Worst", UNIT_DURATION},             \
    {"event", NULL, UNIT_PLAIN}
// clang-format on

#define COMMAND_CELLS(model, group)                                     \
    name_cell(model, (group)->first), name_cell(model, (group)->third), \
        integer_cell((group)->count), integer_cell((group)->total_ns),  \
        integer_cell((group)->max_ns), id_cell((group)->worst)

static void add_traces(const Question *question, const Selection *selection) {
    static const Column columns[] = {
        {"pipeline_name", "Pipeline", UNIT_TEXT},
        COMMAND_COLUMNS,
        {"launched", "Launched", UNIT_COUNT},
        {"indirect", "Indirect", UNIT_FLAG},
        {0},
    };
    Report *report = question->report;
    Model *model = question->model;
    Table *table =
        report_add_table(report, &(Table){.key = "traces", .title = "Traces", .columns = columns});

    Tally tally = tally_commands(selection, EVENT_TRACE_RAYS);
    tally.groups.count = table_limit(table, tally.groups.count, question->limit);
    array_each (group, &tally.groups) {
        bool is_indirect = group->first && strstr(model_text(model, group->first), "Indirect");
        table_add(table, pipeline_words_cell(report, model, group->second),
                  COMMAND_CELLS(model, group), optional_cell(group->extra),
                  integer_cell(is_indirect));
        if (is_indirect) {
            report_note(report, "The size of an indirect trace is known to the GPU alone. It shows "
                                "in the calls of its ray generation shader.");
        }
    }
    tally_free(&tally);
}

static void add_builds(const Question *question, const Selection *selection, const Lookup *states) {
    static const Column columns[] = {
        {"type", "Type", UNIT_TEXT},
        {"mode", "Mode", UNIT_TEXT},
        COMMAND_COLUMNS,
        {"primitives", "Primitives", UNIT_COUNT},
        {0},
    };
    Table *table = report_add_table(
        question->report, &(Table){.key = "builds", .title = "Builds", .columns = columns});

    Tally tally = tally_commands(selection, EVENT_BUILD);
    tally.groups.count = table_limit(table, tally.groups.count, question->limit);
    array_each (group, &tally.groups) {
        table_add(table, text_cell(state_value(states, (uint64_t)group->second, "type")),
                  text_cell(state_value(states, (uint64_t)group->second, "mode")),
                  COMMAND_CELLS(question->model, group), optional_cell(group->extra));
    }
    tally_free(&tally);
}

static void add_structures(const Question *question, const Lookup *states) {
    static const Column columns[] = {
        {"resource", "Id", UNIT_PLAIN},
        {"name", "Name", UNIT_TEXT},
        {"type", "Type", UNIT_TEXT},
        {"size", "Size", UNIT_BYTES},
        {"start_ns", "Made", UNIT_TIME},
        {"end_ns", "Destroyed", UNIT_TIME},
        {0},
    };
    Model *model = question->model;
    Table *table = report_add_table(
        question->report,
        &(Table){.key = "structures", .title = "Acceleration structures", .columns = columns});

    Text kind = model_find_text(model, "acceleration_structure");
    Tally sizes = {0};
    each_row (ResourceRow, resource, model) {
        if (resource->kind == kind) {
            tally_add(&sizes, resource->id, 0, resource->size);
        }
    }
    tally_rank(&sizes);

    sizes.groups.count = table_limit(table, sizes.groups.count, question->limit);
    array_each (group, &sizes.groups) {
        const ResourceRow *found = model_find(model, ResourceRow, group->first);
        ResourceRow row = found ? *found : (ResourceRow){0};
        table_add(table, id_cell(row.id), name_cell(model, row.name),
                  text_cell(state_value(states, row.state, "type")), integer_cell(row.size),
                  integer_cell(row.start_ns), integer_cell(row.end_ns));
    }
    tally_free(&sizes);
}

static bool add_work(const Question *question, Selection *selection) {
    Lookup states = lookup_by(question->model, StateRow, hash);
    selection_make_exact(selection, question);
    add_traces(question, selection);
    add_builds(question, selection, &states);
    add_structures(question, &states);
    lookup_free(&states);
    return true;
}

static bool add_shaders(const Question *question, const Catalogue *catalogue) {
    add_shader_table(question->report, catalogue);
    add_frames(question->report, catalogue);
    return true;
}

static bool answer(const Question *question) {
    return answer_about_shaders(question, add_shaders) &&
           answer_about_selection(question, add_work);
}

const View rays_view = {
    .name = "rays",
    .summary = "the ray tracing shader table, traces, builds and acceleration structures",
    .answer = answer,
};
