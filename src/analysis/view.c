#include "analysis/view.h"

#include "analysis/order.h"
#include "base/parse.h"

#define AS_VIEW(name) &name##_view,
const View *const views[] = {VIEWS(AS_VIEW) NULL};

const Option view_options[] = {
    {.name = "frames", .value = "A-B", .help = "only these frames, both ends included"},
    {.name = "time", .value = "A-B", .help = "only this stretch of the run, such as 1.5s-2s"},
    {.name = "process",
     .value = "ID",
     .help = "this process, by id or pid, instead of the main one"},
    {.name = "surface", .value = "ID", .help = "this surface instead of the main one"},
    {.name = "limit", .value = "N", .help = "at most N rows in each list"},
    {.name = "offset", .value = "N", .help = "skip the first N rows of each list"},
    {.name = "order",
     .value = "TABLE:COLUMN",
     .help = "sort a list before it is cut; TABLE:-COLUMN for the largest first"},
    {0},
};

const View *find_view(const char *name, Error *error) {
    for (const View *const *view = views; *view; view++) {
        if (strcmp((*view)->name, name) == 0) {
            return *view;
        }
    }

#define AS_WORD(name) " " #name
    error_set_cause(error, "there is no view called '%s'.", name);
    error_set_cure(error, "The views are:%s", VIEWS(AS_WORD));
    return NULL;
}

int64_t limit_or(const Question *question, int64_t usual) {
    return argument_text(question->arguments, "limit") ? question->limit
                                                       : add_clamped(question->offset, usual);
}

static bool parse_time(const char *text, int64_t *time_ns) {
    return parse_count(text, time_ns) || parse_duration(text, time_ns);
}

bool argument_times(const Arguments *arguments, Range *times, Error *error) {
    const char *text = argument_text(arguments, "time");
    if (!text) {
        return true;
    }

    Arena arena = {0};
    size_t length = strcspn(text, "-");
    *times = range_of(0, 0);
    bool parsed = text[length] && parse_time(arena_copy(&arena, text, length), &times->first) &&
                  parse_time(text + length + 1, &times->last) && times->first <= times->last;
    arena_free(&arena);
    return parsed ||
           fail(error, "--time takes a range from early to late, such as 1.5s-2s, not '%s'.", text);
}

bool view_check_options(const View *view, const Arguments *arguments, const Option *own,
                        Error *error) {
    array_each (argument, arguments) {
        const char *name = argument->name;
        if (!find_option(own, name) && !find_option(view_options, name) &&
            !find_option(view->options, name)) {
            return fail(error, "the %s view has no option --%s.", view->name, name);
        }
    }
    return true;
}

bool view_ask(const View *view, Question question) {
    if (!argument_count(question.arguments, "limit", &question.limit, question.error) ||
        !argument_count(question.arguments, "offset", &question.offset, question.error)) {
        return false;
    }
    question.limit = question.limit ? add_clamped(question.limit, question.offset) : 0;

    bool answered = view->answer(&question);
    array_each (table, &question.report->tables) {
        table_skip(*table, (*table)->is_list ? (size_t)question.offset : 0);
    }
    return answered && order_lists(view, &question);
}

bool view_run(const View *view, Model *model, const Arguments *arguments, Report *report,
              Error *error) {
    return view_ask(
        view, (Question){.model = model, .arguments = arguments, .report = report, .error = error});
}
