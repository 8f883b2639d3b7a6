#include "cli/live.h"

#include "cli/command.h"
#include "cli/steering.h"
#include "cli/viewer.h"
#include "record/recording.h"
#include "serve/server.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

struct Live {
    Arena arena;
    const char *control_path;
    Model *models[2];
    Server *server;
};

static bool steer_from_page(void *context, const Arguments *arguments, Report *report,
                            Error *error) {
    const Live *live = context;
    Request request;
    RunningRecording recording = {live->control_path, arena_new(&report->arena, Reply, 1), true};
    if (!read_request(argument_text(arguments, "order"), argument_text(arguments, "subject"),
                      arguments, &request, error) ||
        !control_ask(live->control_path, &request, recording.state, error)) {
        return false;
    }

    add_contexts(report, &recording, 1);
    if (*recording.state->message.cause) {
        report_note(report, "%s", recording.state->message.cause);
    }
    return true;
}

// By its descriptor, since a trace that replaces an older one has no lasting name yet.
static Model *open_growing(Arena *arena, const Output *trace, Error *error) {
    const char *path = arena_format(arena, "/proc/self/fd/%d", trace->descriptor);
    const char *name = trace->path;
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        error_set_cause(error, "--live reads the trace back, and %s is not a plain file.", name);
        return NULL;
    }

    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        error_set_cause(error, "cannot read %s: %s.", name, strerror(errno));
        return NULL;
    }
    return model_open_descriptor(descriptor, name, error);
}

Live *live_start(const Output *trace, const char *control_path, const Arguments *arguments,
                 Error *error) {
    Live *live = allocate(1, sizeof *live);
    live->control_path = arena_format(&live->arena, "%s", control_path);

    uint16_t port;
    if (choose_port(arguments, &port, error) &&
        (live->models[0] = open_growing(&live->arena, trace, error)) &&
        (live->models[1] = open_growing(&live->arena, trace, error))) {
        live->server = server_start(live->models[0], live->models[1], port, error);
    }
    if (!live->server) {
        live_stop(live);
        return NULL;
    }

    server_follow(live->server, (Steering){steer_from_page, live});
    say("watch it live at %s", server_address(live->server));
    open_browser(arguments, server_address(live->server));
    return live;
}

void live_stop(Live *live) {
    if (live->server) {
        server_stop(live->server);
    }
    model_close(live->models[0]);
    model_close(live->models[1]);
    arena_free(&live->arena);
    free(live);
}

static void *start(Recording *recording, const void *arguments, Error *error) {
    return live_start(recording->output, recording->control_path, arguments, error);
}

static void finish(void *live) {
    live_stop(live);
}

const Companion live_companion = {.start = start, .finish = finish};
