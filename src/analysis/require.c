#include "analysis/require.h"

#include <inttypes.h>
#include <string.h>

static bool was_recorded_below(const char *recorded, Detail detail) {
    return recorded &&
           ((detail > DETAIL_FRAMES && strcmp(recorded, detail_name(DETAIL_FRAMES)) == 0) ||
            (detail > DETAIL_PASSES && strcmp(recorded, detail_name(DETAIL_PASSES)) == 0));
}

bool require_detail(const Question *question, Detail detail) {
    const char *recorded = model_meta(question->model, "detail");
    if (!was_recorded_below(recorded, detail)) {
        return true;
    }

    const char *command = model_meta(question->model, "command");
    bool draws = detail == DETAIL_DRAWS;
    error_set_cause(question->error, "%s has no per-%s timing: it was recorded at --detail %s.",
                    model_name(question->model), draws ? "draw" : "pass", recorded);
    return suggest(question->error, "Record again with: strobo record --detail %s%s -- %s",
                   detail_name(detail), draws ? " --frames 100-110" : "",
                   command ? command : "PROGRAM");
}

bool require_id(const Question *question, const char *listing, Id *id) {
    if (!argument_text(question->arguments, "id")) {
        error_set_cause(question->error, "this view needs --id.");
        return suggest(question->error, "The %s view lists the ids.", listing);
    }
    return argument_count(question->arguments, "id", id, question->error);
}

bool fail_for_lack_of(const Question *question, const char *noun, Id id) {
    return fail(question->error, "%s has no %s %" PRId64 ".", model_name(question->model), noun,
                id);
}
