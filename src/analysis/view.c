#include "analysis/view.h"

#define AS_VIEW(name) &name##_view,
const View *const views[] = {VIEWS(AS_VIEW) NULL};

const Option view_options[] = {
    {.name = "frames", .value = "A-B", .help = "only these frames, both ends included"},
    {.name = "process",
     .value = "ID",
     .help = "this process, by id or pid, instead of the main one"},
    {.name = "surface", .value = "ID", .help = "this surface instead of the main one"},
    {.name = "limit", .value = "N", .help = "at most N rows in each list"},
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

bool view_run(const View *view, Model *model, const Arguments *arguments, Report *report,
              Error *error) {
    Question question = {.model = model, .arguments = arguments, .report = report, .error = error};
    return argument_count(arguments, "limit", &question.limit, error) && view->answer(&question);
}
