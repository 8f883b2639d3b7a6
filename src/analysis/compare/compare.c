#include "analysis/compare/compare.h"

#include "analysis/compare/gate.h"
#include "analysis/compare/samples.h"
#include "analysis/compare/tables.h"
#include "analysis/names.h"
#include "analysis/run.h"

#include <math.h>

typedef struct {
    SideIndex side;
    Selection selection;
} Run;

typedef Array(Run) Runs;

static bool read_limit(const Arguments *arguments, double *limit, Error *error) {
    const char *text = argument_text(arguments, "fail-above");
    if (!text) {
        return true;
    }

    char *end;
    *limit = strtod(text, &end) / 100;
    bool plain = end > text && end == text + strspn(text, "0123456789.") && isfinite(*limit);
    return (plain && (!*end || strcmp(end, "%") == 0)) ||
           fail(error, "--fail-above takes a percentage such as 5 or 2.5%%, not '%s'.", text);
}

static bool select_side(Runs *runs, SideIndex index, Side side, Question question) {
    bool selected = true;
    for (size_t run = 0; selected && run < side.count; run++) {
        question.model = side.runs[run];
        array_add(runs, (Run){.side = index});
        selected = selection_make(&array_last(runs)->selection, &question);
        selection_keep_steady(&array_last(runs)->selection, NULL);
    }
    return selected;
}

// Times per frame can only be set against other times per frame.
static bool agree_on_frames(Runs *runs, Report *report) {
    size_t with_frames = 0;
    array_each (run, runs) {
        with_frames += run->selection.frames.count > 0;
    }
    if (with_frames && with_frames < runs->count) {
        report_note(report, "Only some runs have frames, so all are compared per execution.");
        array_each (run, runs) {
            run->selection.frames.count = 0;
        }
    }
    return with_frames == runs->count;
}

typedef enum {
    TRAIT_DEVICE,
    TRAIT_DRIVER,
    TRAIT_DETAIL,
    TRAIT_COUNT
} Trait;

static const char *trait_of(const Selection *selection, Trait trait) {
    Model *model = selection->model;
    const DeviceRow *device = main_device(model, selection->process);
    const char *value = NULL;
    if (trait == TRAIT_DETAIL) {
        value = model_meta(model, "detail");
        value = value ? value : model_meta(model, "imported_from");
    } else if (device) {
        value = model_text(model, trait == TRAIT_DEVICE ? device->name : device->driver);
    }
    return value ? value : "unknown";
}

static void add_warnings(Report *report, const Runs *runs) {
    static const char *const names[TRAIT_COUNT] = {"device", "driver", "detail"};
    array_each (run, runs) {
        Model *model = run->selection.model;
        for (Trait trait = 0; trait < TRAIT_COUNT; trait++) {
            const char *first = trait_of(&runs->items->selection, trait);
            const char *own = trait_of(&run->selection, trait);
            if (strcmp(first, own) != 0) {
                report_note(report, "The runs differ in %s: %s and %s.", names[trait], first, own);
            }
        }
        if (model_rows(model, TABLE_LOSS).count) {
            report_note(report, "%s lost records, so its figures may be too low.",
                        model_name(model));
        }
    }

    if (runs->count == SIDES) {
        report_note(report, "With one run a side, the intervals cannot allow for all that "
                            "differs between whole runs. Give several a side for that.");
    }
}

static void add_runs(Report *report, const Runs *runs) {
    static const Column columns[] = {{"side", "Side", UNIT_TEXT},
                                     {"file", "File", UNIT_TEXT},
                                     {"frames", "Frames", UNIT_COUNT},
                                     {0}};
    Table *table =
        report_add_table(report, &(Table){.key = "runs", .title = "Runs", .columns = columns});
    array_each (run, runs) {
        int64_t frames = (int64_t)run->selection.frames.count;
        table_add(table, text_cell(side_name(run->side)),
                  text_cell(arena_format(&report->arena, "%s", model_name(run->selection.model))),
                  optional_cell(frames));
    }
}

static Verdict compare_selected(Runs *runs, double limit, Listing listing, Report *report) {
    listing.by_frame = agree_on_frames(runs, report);
    add_warnings(report, runs);

    Subjects subjects = {.arena = &report->arena, .watched = listing.watched};
    array_each (run, runs) {
        measure_times(&subjects, run->side, &run->selection);
        measure_sizes(&subjects, run->side, run->selection.model);
    }

    Changes changes = find_changes(&subjects);
    Verdict verdict = isnan(limit) ? VERDICT_NONE : add_gate(report, &changes, limit);
    add_change_tables(report, &changes, &listing);
    add_runs(report, runs);
    if (subjects.watched.sides[BASE].count || subjects.watched.sides[NEW].count) {
        add_sample_tables(report, &subjects.watched);
    } else if (subjects.watched.name) {
        report_note(report, "Nothing in that table is called '%s'.", subjects.watched.name);
    }

    array_free(&changes);
    subjects_free(&subjects);
    return verdict;
}

bool compare_runs(const Comparison *comparison, Report *report, Verdict *verdict, Error *error) {
    const Arguments *arguments = comparison->arguments;
    double limit = NAN;
    Listing listing = {.all = argument_text(arguments, "all")};
    Report remarks = {0}; // the selections' own, which are about a single run
    Question question = {.arguments = arguments, .report = &remarks, .error = error};
    Runs runs = {0};

    bool ready = read_limit(arguments, &limit, error) &&
                 argument_count(arguments, "limit", &listing.limit, error) &&
                 read_watched(arguments, &listing.watched, error) &&
                 select_side(&runs, BASE, comparison->base, question) &&
                 select_side(&runs, NEW, comparison->new, question);
    if (ready && remarks.notes.count) {
        report_note(report,
                    "Where a run has several surfaces, the one with the most frames is compared.");
    }
    *verdict = ready ? compare_selected(&runs, limit, listing, report) : VERDICT_NONE;

    array_each (run, &runs) {
        selection_free(&run->selection);
    }
    array_free(&runs);
    report_free(&remarks);
    return ready;
}
