#include "cli/show.h"
#include "serve/server.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <unistd.h>

static bool choose_port(Invocation *invocation, uint16_t *port) {
    int64_t number = 0;
    if (!argument_count(&invocation->arguments, "port", &number, &invocation->error)) {
        return false;
    }
    *port = (uint16_t)number;
    return number <= UINT16_MAX || fail(&invocation->error, "--port is at most %d.", UINT16_MAX);
}

// In a session of its own, so that Ctrl+C here leaves the browser open.
static bool open_browser(const char *address) {
    if (!getenv("DISPLAY") && !getenv("WAYLAND_DISPLAY")) {
        return false;
    }

    sigset_t none;
    posix_spawnattr_t attributes;
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    }

    char *words[] = {"xdg-open", (char *)address, NULL};
    int failure = posix_spawnp(NULL, words[0], &actions, &attributes, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return !failure;
}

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

    bool opened = !argument_text(&invocation->arguments, "no-browser") &&
                  open_browser(server_address(server));
    say("%s Ctrl+C stops the viewer.",
        opened ? "opening that address in your browser." : "open that address in a browser.");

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

    // This fails for another tool's file, which would take too long to convert twice.
    Model *second = model_open(path, &(Error){0});
    bool served = serve_until_stopped(invocation, model, second, base, port);
    model_close(second);
    close_input(model);
    return served;
}

static int run(Invocation *invocation) {
    char **paths = invocation->operands;
    uint16_t port;
    if (!choose_port(invocation, &port)) {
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
    .options =
        (const Option[]){
            {.name = "port", .value = "N", .help = "listen on this port; any free one by default"},
            {.name = "no-browser", .help = "only print the address"},
            {0},
        },
    .run = run,
};
