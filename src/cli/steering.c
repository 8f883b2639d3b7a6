#include "cli/steering.h"

#include "base/parse.h"
#include "cli/capture.h"

#include <stdio.h>

static bool choose(const char *word, const char *choices, uint32_t *choice) {
    int place;
    bool found = word && parse_choice(word, choices, &place);
    *choice = found ? (uint32_t)place : 0;
    return found;
}

static bool set_name(Request *request, const char *name, Error *error) {
    int length = snprintf(request->name, sizeof request->name, "%s", name ? name : "");
    return (size_t)length < sizeof request->name ||
           fail(error, "a name has at most %zu bytes.", sizeof request->name - 1);
}

static bool read_hud_subject(const char *subject, Request *request, Error *error) {
    if (choose(subject ? subject : "toggle", HUD_ACTION_NAMES, &request->choice) &&
        request->choice != HUD_ACTION_PRESET) {
        return true;
    }
    request->choice = HUD_ACTION_PRESET;
    return set_name(request, subject, error);
}

static bool read_subject(const char *order, const char *subject, Request *request, Error *error) {
    switch (request->kind) {
    case REQUEST_SNAPSHOT:
        return set_name(request, subject, error);
    case REQUEST_CAPTURE:
        return !subject || read_capture_kinds("capture", subject, &request->choice, error);
    case REQUEST_DETAIL:
        return choose(subject, DETAIL_NAMES, &request->choice) ||
               fail(error, "detail takes frames, passes or draws, as in: detail draws --count 10");
    case REQUEST_HUD:
        return read_hud_subject(subject, request, error);
    default:
        return !subject || fail(error, "%s takes no further word, and got '%s'.", order, subject);
    }
}

static bool check_option(const Arguments *arguments, const char *name, bool applies,
                         const char *order, Error *error) {
    return applies || !argument_text(arguments, name) ||
           fail(error, "--%s does not go with %s.", name, order);
}

bool read_request(const char *order, const char *subject, const Arguments *arguments,
                  Request *request, Error *error) {
    *request = (Request){0};
    if (!choose(order, ORDER_NAMES, &request->kind)) {
        error_set_cause(error, "there is no order called '%s'.", order ? order : "");
        return suggest(error, "Choose one of " ORDER_NAMES ".");
    }

    int64_t pid = 0;
    bool captures = request->kind == REQUEST_CAPTURE;
    const char *scale = argument_text(arguments, "scale");
    if (!check_option(arguments, "scale", captures, order, error) ||
        !check_option(arguments, "count", captures || request->kind == REQUEST_DETAIL, order,
                      error) ||
        !argument_count(arguments, "process", &pid, error) ||
        !argument_count(arguments, "count", &request->frame_count, error) ||
        (scale && !read_scale(scale, &request->scale_percent, error))) {
        return false;
    }
    if (argument_text(arguments, "count") && request->frame_count == 0) {
        return fail(error, "--count is at least 1.");
    }

    request->pid = (int32_t)smaller(pid, INT32_MAX);
    return read_subject(order, subject, request, error);
}

static Cell optional_text(const char *text) {
    return text_cell(*text ? text : NULL);
}

static Cell kinds_cell(Arena *arena, uint32_t kinds) {
    const char *list = NULL;
    for (const char *name = CAPTURE_KIND_NAMES; kinds; kinds >>= 1) {
        int length = (int)strcspn(name, "|");
        if (kinds & 1) {
            list = arena_format(arena, "%s%s%.*s", list ? list : "", list ? "," : "", length, name);
        }
        name += length + (name[length] != '\0');
    }
    return text_cell(list);
}

static void add_context(Report *report, Table *table, const Reply *state,
                        const ListedContext *context) {
    table_add(table, integer_cell(state->recorder_pid), id_cell(context->pid),
              optional_text(context->program), id_cell(context->process), id_cell(context->id),
              optional_text(context->api), optional_text(context->device),
              integer_cell(context->pid ? context->frame_count : MISSING),
              integer_cell(state->is_collecting), integer_cell(state->has_hud),
              kinds_cell(&report->arena, state->allowed_captures));
}

void add_contexts(Report *report, const RunningRecording *recordings, size_t count) {
    static const Column columns[] = {
        {"recorder", "Recorder", UNIT_PLAIN},    {"pid", "Process", UNIT_PLAIN},
        {"program", "Program", UNIT_TEXT},       {"process", NULL, UNIT_PLAIN},
        {"device", "Context", UNIT_PLAIN},       {"api", "API", UNIT_TEXT},
        {"name", "Device", UNIT_TEXT},           {"frames", "Frames", UNIT_COUNT},
        {"collecting", "Collecting", UNIT_FLAG}, {"hud", NULL, UNIT_FLAG},
        {"allowed", "May capture", UNIT_TEXT},   {0},
    };
    Table *table = report_add_table(report, &(Table){.key = "contexts", .columns = columns});

    for (size_t index = 0; index < count; index++) {
        const Reply *state = recordings[index].state;
        for (uint32_t place = 0; place < state->context_count; place++) {
            add_context(report, table, state, &state->contexts[place]);
        }
        if (state->context_count == 0) {
            static const ListedContext none = {0};
            add_context(report, table, state, &none);
        }
    }
}
