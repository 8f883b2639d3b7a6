#include "analysis/code/heat.h"

#include "analysis/names.h"
#include "analysis/tally.h"

#define LEAST_STALL_SHARE 0.01

enum {
    MOST_STALLS_NAMED = 2
};

typedef struct {
    const Subject *subject;
    Model *model;
    Listing *listing;
    bool is_source;
    Text file; // of a source listing
    LineHeat *lines;
} Overlay;

static LineHeat *blank_heat(Arena *arena, size_t count) {
    LineHeat *heat = arena_new(arena, LineHeat, count);
    for (size_t index = 0; index < count; index++) {
        heat[index] = (LineHeat){.executions = MISSING, .cost = MISSING};
    }
    return heat;
}

// A file without a name is 0 in the tables.
static Text file_text(Model *model, const char *name) {
    return *name ? model_find_text(model, name) : 0;
}

// The line of the listing that stands for an instruction, or 0.
static size_t line_for(const Overlay *overlay, int64_t place, Text file, int64_t source_line) {
    size_t line = !overlay->is_source     ? listing_line_of(overlay->listing, place)
                  : file == overlay->file ? (size_t)source_line
                                          : 0;
    return line <= overlay->listing->lines.count ? line : 0;
}

static void note_origin(const Overlay *overlay, size_t line, Text file, int64_t source_line) {
    CodeLine *code = &overlay->listing->lines.items[line - 1];
    if (!overlay->is_source && source_line > 0 && !code->source_line) {
        code->file = model_text(overlay->model, file);
        code->source_line = source_line;
    }
}

static double lane_share(const Overlay *overlay, Id profile, double lanes) {
    const ShaderProfileRow *row = model_find(overlay->model, ShaderProfileRow, profile);
    return row ? lanes / (double)row->wave_size : NAN;
}

static void add_source_lines(const Overlay *overlay) {
    Text estimated = model_find_text(overlay->model, "estimated");
    each_scanned (ShaderLineRow, row, overlay->model, NULL) {
        size_t line = line_for(overlay, 0, row->file, row->line);
        if (!line || !is_profile_of(overlay->subject, row->shader_profile)) {
            continue;
        }

        LineHeat *heat = &overlay->lines[line - 1];
        add_known(&heat->executions, row->executions);
        add_known(&heat->cost, row->ticks);
        mean_add(&heat->active_lanes, lane_share(overlay, row->shader_profile, row->active_lanes),
                 row->executions);
        if (row->ticks != MISSING && (!heat->basis || row->basis == estimated)) {
            heat->basis = model_text(overlay->model, row->basis);
        }
    }
}

// Each instruction has the lanes of its block.
static void add_block_lanes(const Overlay *overlay, LineHeat *instructions, int64_t count) {
    each_scanned (ShaderBlockRow, block, overlay->model, NULL) {
        if (!is_profile_of(overlay->subject, block->shader_profile)) {
            continue;
        }

        double share = lane_share(overlay, block->shader_profile, block->active_lanes);
        int64_t end = smaller(add_clamped(block->position, block->instructions), count);
        for (int64_t place = larger(block->position, 0); place < end; place++) {
            mean_add(&instructions[place].active_lanes, share, block->executions);
        }
    }
}

// A line runs as often as its most executed instruction, and has that one's lanes.
static void add_to_line(LineHeat *line, const LineHeat *instruction) {
    if (instruction->executions > line->executions) {
        line->executions = instruction->executions;
        line->active_lanes = instruction->active_lanes;
    }
    add_known(&line->cost, instruction->cost);
    line->basis = line->cost == MISSING ? NULL : "estimated";
}

static void add_instructions(const Overlay *overlay) {
    Arena arena = {0};
    size_t count = overlay->subject->code->module.instructions.count;
    LineHeat *instructions = blank_heat(&arena, count);
    add_block_lanes(overlay, instructions, (int64_t)count);

    each_scanned (ShaderInstructionRow, row, overlay->model, NULL) {
        size_t line = line_for(overlay, row->position, 0, 0);
        if (line && (uint64_t)row->position < count &&
            is_profile_of(overlay->subject, row->shader_profile)) {
            add_known(&instructions[row->position].executions, row->executions);
            add_known(&instructions[row->position].cost, row->ticks);
            note_origin(overlay, line, row->file, row->line);
        }
    }

    for (size_t place = 0; place < count; place++) {
        size_t line = line_for(overlay, (int64_t)place, 0, 0);
        if (line) {
            add_to_line(&overlay->lines[line - 1], &instructions[place]);
        }
    }
    arena_free(&arena);
}

// The tally's groups are a line and a reason, the commonest first.
static void name_stalls(const Overlay *overlay, const Tally *stalls) {
    Arena *arena = &overlay->subject->report->arena;
    int *named = allocate(overlay->listing->lines.count + 1, sizeof *named);

    array_each (group, &stalls->groups) {
        LineHeat *heat = &overlay->lines[group->first - 1];
        double share = (double)group->total_ns / (double)heat->cost;
        if (group->second && share >= LEAST_STALL_SHARE &&
            named[group->first]++ < MOST_STALLS_NAMED) {
            const char *stall = arena_format(
                arena, "%s %.0f%%", model_text(overlay->model, group->second), 100 * share);
            heat->stalls = join_words(arena, heat->stalls, stall);
        }
    }
    free(named);
}

static void add_samples(const Overlay *overlay) {
    Tally stalls = {0};
    each_scanned (PcSampleRow, sample, overlay->model, NULL) {
        size_t line = line_for(overlay, sample->offset, sample->file, sample->line);
        if (line && is_sample_of(sample, overlay->subject->shader)) {
            add_known(&overlay->lines[line - 1].cost, sample->samples);
            overlay->lines[line - 1].basis = "sampled";
            note_origin(overlay, line, sample->file, sample->line);
            tally_add(&stalls, (int64_t)line, sample->reason, sample->samples);
        }
    }
    tally_rank(&stalls);
    name_stalls(overlay, &stalls);
    tally_free(&stalls);
}

LineHeat *heat_of_lines(const Subject *subject, const Document *document, Listing *listing) {
    Model *model = subject->catalogue->model;
    Overlay overlay = {
        .subject = subject,
        .model = model,
        .listing = listing,
        .is_source = document->form == FORM_SOURCE,
        .file = file_text(model, document->name),
        .lines = blank_heat(&subject->report->arena, listing->lines.count),
    };

    if (is_sampled(subject)) {
        add_samples(&overlay);
    } else if (overlay.is_source) {
        add_source_lines(&overlay);
    } else {
        add_instructions(&overlay);
    }
    return overlay.lines;
}

int64_t cost_of_file(const Subject *subject, const char *name) {
    Model *model = subject->catalogue->model;
    Text file = file_text(model, name);
    int64_t cost = MISSING;

    each_row (ShaderLineRow, line, model) {
        if (line->file == file && is_profile_of(subject, line->shader_profile)) {
            add_known(&cost, line->ticks);
        }
    }
    each_scanned (PcSampleRow, sample, model, NULL) {
        if (sample->file == file && is_sample_of(sample, subject->shader)) {
            add_known(&cost, sample->samples);
        }
    }
    return cost;
}

Listing list_sampled_offsets(const Subject *subject) {
    Listing listing = {0};
    Map seen = {0};
    each_scanned (PcSampleRow, sample, subject->catalogue->model, NULL) {
        uint64_t key = (uint64_t)sample->offset + 1;
        if (is_sample_of(sample, subject->shader) && !map_get(&seen, key)) {
            map_put(&seen, key, true);
            array_add(&listing.anchors, (Anchor){.place = sample->offset});
        }
    }
    map_free(&seen);

    listing_sort_anchors(&listing);
    array_each (anchor, &listing.anchors) {
        const char *text = arena_format(&subject->report->arena, "%04jx", (uintmax_t)anchor->place);
        array_add(&listing.lines, (CodeLine){.text = text});
        anchor->line = listing.lines.count;
    }
    return listing;
}
