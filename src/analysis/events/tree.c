// Events as an outline: each row is followed by those inside it.
#include "analysis/costs.h"
#include "analysis/events/cells.h"
#include "analysis/events/forest.h"
#include "analysis/frames.h"

#include <inttypes.h>

enum {
    USUAL_ROWS = 1000,
    DEEPEST_INDENT = 20,
};

static const Option options[] = {
    {.name = "group", .value = GROUPINGS, .help = "what events go under; markers unless told"},
    {.name = "depth", .value = "N", .help = "only the outermost N levels"},
    SIEVE_OPTIONS,
    {0},
};

static void keep_typical_frame(Selection *selection, Report *report) {
    selection_keep_for_pipelines(selection, NULL);
    Durations durations = frame_durations(selection);
    int64_t middle = percentile(&durations, 0.5);
    array_free(&durations);

    array_each (frame, &selection->frames) {
        if ((*frame)->duration_ns == middle) {
            report_note(
                report, "This is frame %" PRId64 ", %s; choose with --frames.", (*frame)->number,
                (*frame)->disturbed == true ? "which deep capture slowed down" : "a typical one");
            Map one = {0};
            map_put(&one, (uint64_t)(*frame)->id, true);
            selection_keep_among(selection, &one);
            map_free(&one);
            return;
        }
    }
}

static const char *heading_of(Report *report, Model *model, const EventRow *event) {
    if (event->kind != EVENT_GROUP) {
        return event->name ? model_text(model, event->name) : kind_in_words(event);
    }
    if (!event->pipeline) {
        return "no pipeline";
    }

    const char *pipeline = pipeline_in_words(&report->arena, model, event->pipeline);
    return event->state
               ? arena_format(&report->arena, "%s, state %016" PRIx64, pipeline, event->state)
               : pipeline;
}

static void add_node(const Question *question, Table *table, const Node *node, int64_t depth) {
    Report *report = question->report;
    const char *outline =
        arena_format(&report->arena, "%*s%s", (int)smaller(depth, DEEPEST_INDENT) * 2, "",
                     heading_of(report, question->model, &node->event));
    table_add(table, integer_cell(depth), integer_cell((int64_t)node->children), text_cell(outline),
              EVENT_ROW_CELLS(report, question->model, &node->event, node->target));
}

// The node after this one in the outline, or 0. `depth` follows it.
static size_t step(const Node *nodes, size_t place, int64_t *depth, int64_t levels) {
    if (nodes[place].first_child && *depth + 1 < levels) {
        ++*depth;
        return nodes[place].first_child;
    }
    while (place && !nodes[place].next_sibling) {
        place = nodes[place].parent;
        --*depth;
    }
    return nodes[place].next_sibling;
}

static void add_outline(const Question *question, const Forest *forest, int64_t levels) {
    static const Column columns[] = {
        {"depth", NULL, UNIT_COUNT},
        {"children", NULL, UNIT_COUNT},
        {"outline", "Event", UNIT_TEXT},
        EVENT_ROW_COLUMNS,
        {0},
    };
    Table *table = report_add_table(question->report, &(Table){.key = "tree", .columns = columns});
    table_hide(question->report, table,
               (const char *[]){"name", "label", "frame_number", "queue_name", "changed",
                                "redundant", NULL});

    const Node *nodes = forest->nodes.items;
    int64_t limit = limit_or(question, USUAL_ROWS);
    int64_t depth = 0;
    int64_t row = 0;
    for (size_t place = nodes[0].first_child; place;
         place = step(nodes, place, &depth, levels), row++) {
        if (row >= question->offset && (!limit || row < limit)) {
            add_node(question, table, &nodes[place], depth);
        } else {
            table->omitted++;
        }
    }
}

static void add_tree(const Question *question, Sieve *sieve, Grouping grouping, int64_t levels) {
    Forest forest = forest_grow(sieve, grouping);
    add_outline(question, &forest, levels);
    if (forest.cut_short) {
        report_note(question->report,
                    "A tree holds only so many events, and some are left out. Narrow it with "
                    "--frames or --time, or use the events view.");
    }
    array_free(&forest.nodes);
}

static bool arrange(const Question *question, Selection *selection) {
    const Arguments *arguments = question->arguments;
    if (argument_text(arguments, "frames") || argument_text(arguments, "time")) {
        selection_make_exact(selection, question);
    } else {
        keep_typical_frame(selection, question->report);
    }

    Sieve sieve;
    int grouping = BY_MARKER;
    int64_t levels = INT64_MAX;
    bool understood = sieve_make(&sieve, question, selection) &&
                      argument_choice(arguments, "group", GROUPINGS, &grouping, question->error) &&
                      argument_count(arguments, "depth", &levels, question->error);
    if (understood) {
        add_tree(question, &sieve, (Grouping)grouping, levels);
    }
    sieve_free(&sieve);
    return understood;
}

static bool answer(const Question *question) {
    return answer_about_selection(question, arrange);
}

const View tree_view = {
    .name = "tree",
    .summary = "a frame's events, under their markers, command buffers, pipelines or state",
    .options = options,
    .answer = answer,
};
