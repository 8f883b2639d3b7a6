#include "cli/show.h"
#include "cli/viewer.h"
#include "serve/server.h"

#include <signal.h>
#include <stdio.h>

static bool serve_until_stopped(Invocation *invocation, Model *model, Model *second, Model *base,
                                uint16_t port) {
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    sigprocmask(SIG_BLOCK, &stops, NULL);

    Server *server = server_start(model, second, port, &invocation->error);
    if (!server) {
        return false;
    }
    server_add_base(server, base);
    puts(server_address(server));
    fflush(stdout);

    bool opened = open_browser(&invocation->arguments, server_address(server));
    say("%s Ctrl+C stops the viewer.",
        opened ? "opening that address in your browser." : "open that address in a browser.");

    server_prepare(server);

    int received;
    sigwait(&stops, &received);
    sigprocmask(SIG_UNBLOCK, &stops, NULL); // a second one need not wait for a slow view
    server_stop(server);
    return true;
}

static bool serve_file(Invocation *invocation, const char *path, Model *base, uint16_t port) {
    Model *model = open_input(invocation, path);
    if (!model) {
        return false;
    }

    Model *second = model_open_again(model, &invocation->error);
    bool served = second && serve_until_stopped(invocation, model, second, base, port);
    model_close(second);
    close_input(model);
    return served;
}

static int run(Invocation *invocation) {
    char **paths = invocation->operands;
    uint16_t port;
    if (!choose_port(&invocation->arguments, &port, &invocation->error)) {
        return STATUS_BAD_INPUT;
    }
    if (!paths[1]) {
        return serve_file(invocation, paths[0], NULL, port) ? STATUS_DONE : STATUS_BAD_INPUT;
    }

    Model *base = open_input(invocation, paths[0]);
    if (!base) {
        return STATUS_BAD_INPUT;
    }
    bool served = serve_file(invocation, paths[1], base, port);
    close_input(base);
    return served ? STATUS_DONE : STATUS_BAD_INPUT;
}

const Command view_command = {
    .name = "view",
    .operands = "FILE [FILE]",
    .least_operands = 1,
    .most_operands = 2,
    .summary = "explore a trace in your browser, or compare a base with a new one",
    .example = "strobo view run.strobo --port 8400 --no-browser",
    .options = (const Option[]){VIEWER_OPTIONS, {0}},
    .run = run,
};
