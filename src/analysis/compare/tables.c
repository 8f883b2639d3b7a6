#include "analysis/compare/tables.h"

#include "base/units.h"

#define CHANGE_COLUMNS(suffix, unit)                                                               \
    {"name", "Name", UNIT_TEXT}, {"outcome", "Outcome", UNIT_TEXT}, {"base" suffix, "Base", unit}, \
        {"new" suffix, "New", unit}, {"effect" suffix, "Effect", unit},                            \
        {"change", "Change", UNIT_SHARE}, {"change_low", "At least", UNIT_SHARE}, {                \
        "change_high", "At most", UNIT_SHARE                                                       \
    }

static const Column time_columns[] = {CHANGE_COLUMNS("_ns", UNIT_DURATION), {0}};
static const Column size_columns[] = {CHANGE_COLUMNS("_bytes", UNIT_BYTES), {0}};

// In the order that they are shown.
static const struct {
    SubjectKind kind;
    const char *key;
    const char *title;
} kinds[] = {
    {SUBJECT_OVERALL, "overall", "Overall"},
    {SUBJECT_PASS, "passes", "Passes"},
    {SUBJECT_LABEL, "labels", "Labels"},
    {SUBJECT_PIPELINE, "pipelines", "Pipelines and kernels"},
    {SUBJECT_COMMAND, "commands", "Other commands"},
    {SUBJECT_MEMORY, "memory", "Memory"},
    {SUBJECT_RESOURCE, "resources", "Resources, at their peak"},
};

static const char *outcome_name(const Change *change) {
    static const char *const names[][2] = {
        [OUTCOME_SAME] = {"same", "within noise"},
        [OUTCOME_UNKNOWN] = {"too few samples", "too few samples"},
        [OUTCOME_MORE] = {"larger", "slower"},
        [OUTCOME_LESS] = {"smaller", "faster"},
        [OUTCOME_MAYBE_MORE] = {NULL, "maybe slower"},
        [OUTCOME_MAYBE_LESS] = {NULL, "maybe faster"},
        [OUTCOME_APPEARED] = {"appeared", "appeared"},
        [OUTCOME_VANISHED] = {"vanished", "vanished"},
    };
    return names[change->outcome][is_timed(change->subject)];
}

static bool is_listed(const Change *change, const Listing *listing) {
    SubjectKind kind = change->subject->kind;
    return listing->all || change->outcome != OUTCOME_SAME || kind == SUBJECT_OVERALL ||
           kind == SUBJECT_MEMORY;
}

static void fill(Table *table, SubjectKind kind, const Changes *changes, const Listing *listing) {
    array_each (change, changes) {
        if (change->subject->kind == kind && is_listed(change, listing) &&
            table_has_room(table, listing->limit)) {
            table_add(table, text_cell(change->subject->name), text_cell(outcome_name(change)),
                      rounded_cell(change->means[BASE]), rounded_cell(change->means[NEW]),
                      rounded_cell(change->effect), real_cell(change->share),
                      real_cell(change->low), real_cell(change->high));
        }
    }
}

bool read_watched(const Arguments *arguments, Watched *watched, Error *error) {
    const char *text = argument_text(arguments, "distribution");
    for (size_t index = 0; text && kinds[index].kind <= SUBJECT_OVERALL; index++) {
        size_t length = strlen(kinds[index].key);
        if (strncmp(text, kinds[index].key, length) == 0 && text[length] == ':') {
            *watched = (Watched){.kind = kinds[index].kind, .name = text + length + 1};
            return true;
        }
    }
    return !text || fail(error,
                         "--distribution takes overall, passes, labels, pipelines or commands, a "
                         "colon and a name, such as 'passes:scene / sky', not '%s'.",
                         text);
}

void add_change_tables(Report *report, const Changes *changes, const Listing *listing) {
    for (size_t index = 0; index < COUNT_OF(kinds); index++) {
        SubjectKind kind = kinds[index].kind;
        bool timed = kind <= SUBJECT_OVERALL;
        const char *basis = !timed                    ? ""
                            : listing->by_frame       ? ", per frame"
                            : kind == SUBJECT_OVERALL ? ", per run"
                                                      : ", per execution; effect per run";
        Table model = {.key = kinds[index].key,
                       .title = arena_format(&report->arena, "%s%s", kinds[index].title, basis),
                       .columns = timed ? time_columns : size_columns};
        fill(report_add_table(report, &model), kind, changes, listing);
    }

    int64_t unlisted = 0;
    array_each (change, changes) {
        unlisted += !is_listed(change, listing);
    }
    if (unlisted) {
        report_note(report, "%s more did not change beyond the noise; --all lists them.",
                    format_count(unlisted).text);
    }
}
