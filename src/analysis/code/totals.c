#include "analysis/code/totals.h"

#include "analysis/code/stages.h"
#include "analysis/names.h"
#include "analysis/tally.h"
#include "listing/sass.h"

// The tally's groups are known by the address of their name.
static Group *add_to_class(Tally *tally, const char *name, int64_t cost) {
    return tally_add(tally, (intptr_t)name, 0, cost);
}

static void tally_classes(Tally *tally, const Subject *subject, const Listing *sass) {
    Model *model = subject->catalogue->model;
    each_scanned (ShaderInstructionRow, row, model, NULL) {
        if (is_profile_of(subject, row->shader_profile)) {
            Group *group = add_to_class(tally, model_text(model, row->class), row->ticks);
            group->extra = add_clamped(group->extra, larger(row->executions, 0));
        }
    }
    each_scanned (PcSampleRow, sample, model, NULL) {
        size_t line = listing_line_of(sass, sample->offset);
        if (line && is_sample_of(sample, subject->shader)) {
            add_to_class(tally, sass_class(sass->lines.items[line - 1].text), sample->samples);
        }
    }
    tally_rank(tally);
}

void add_class_totals(const Subject *subject, const Listing *sass) {
    static const Column columns[] = {
        {"class", "Class", UNIT_TEXT},
        {"share", "Time", UNIT_SHARE},
        {"basis", "Basis", UNIT_TEXT},
        {"executions", "Runs (counted)", UNIT_COUNT},
        {0},
    };
    Table *table = report_add_table(
        subject->report,
        &(Table){.key = "classes", .title = "Instruction classes", .columns = columns});

    Tally tally = {0};
    tally_classes(&tally, subject, sass);
    array_each (group, &tally.groups) {
        table_add(table, text_cell((const char *)(intptr_t)group->first),
                  share_cell(group->total_ns, whole_cost(subject)),
                  text_cell(is_sampled(subject) ? "sampled" : "estimated"),
                  optional_cell(group->extra));
    }
    tally_free(&tally);
}

void add_stall_totals(const Subject *subject) {
    static const Column columns[] = {
        {"reason", "Reason", UNIT_TEXT},
        {"share", "Share (sampled)", UNIT_SHARE},
        {"samples", "Samples", UNIT_COUNT},
        {0},
    };
    Model *model = subject->catalogue->model;
    Table *table = report_add_table(
        subject->report, &(Table){.key = "stalls", .title = "Stalls", .columns = columns});

    Tally tally = {0};
    each_scanned (PcSampleRow, sample, model, NULL) {
        if (is_sample_of(sample, subject->shader)) {
            tally_add(&tally, sample->reason, 0, sample->samples);
        }
    }
    tally_rank(&tally);

    array_each (group, &tally.groups) {
        table_add(table, name_cell(model, group->first),
                  share_cell(group->total_ns, whole_cost(subject)), integer_cell(group->total_ns));
    }
    tally_free(&tally);
}

static void add_pairs(Table *table, const Lookup *states, Text owner, uint64_t hash) {
    Model *model = states->model;
    each_looked_up(StateRow, row, states, hash) {
        table_add(table, name_cell(model, owner), name_cell(model, row->key),
                  name_cell(model, row->value));
    }
}

void add_code_statistics(const Subject *subject) {
    static const Column columns[] = {
        {"executable", "Executable", UNIT_TEXT},
        {"name", "Statistic", UNIT_TEXT},
        {"value", "Value", UNIT_TEXT},
        {0},
    };
    Report *report = subject->report;
    Model *model = subject->catalogue->model;
    const ShaderRow *shader = &subject->shader->row;
    Table *table = report_add_table(
        report, &(Table){.key = "statistics", .title = "Compiled code", .columns = columns});
    Lookup states = lookup_by(model, StateRow, hash);

    each_row (ExecutableRow, executable, model) {
        if (executable->pipeline != shader->pipeline ||
            !includes_stage(model, executable->stages, shader->stage)) {
            continue;
        }
        if (executable->wave_size) {
            table_add(
                table, name_cell(model, executable->name), text_cell("Wave size"),
                text_cell(arena_format(&report->arena, "%jd", (intmax_t)executable->wave_size)));
        }
        add_pairs(table, &states, executable->name, executable->state);
    }

    // A kernel's state is what it was compiled to need.
    const PipelineRow *pipeline = model_find(model, PipelineRow, shader->pipeline);
    if (pipeline && pipeline->kind == model_find_text(model, "compute")) {
        add_pairs(table, &states, 0, pipeline->state);
    }
    lookup_free(&states);
}
