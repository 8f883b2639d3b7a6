#include "cli/viewer.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <unistd.h>

bool choose_port(const Arguments *arguments, uint16_t *port, Error *error) {
    int64_t number = 0;
    if (!argument_count(arguments, "port", &number, error)) {
        return false;
    }
    *port = (uint16_t)number;
    return number <= UINT16_MAX || fail(error, "--port is at most %d.", UINT16_MAX);
}

// In a session of its own, so that Ctrl+C here leaves the browser open.
bool open_browser(const Arguments *arguments, const char *address) {
    if (argument_text(arguments, "no-browser") ||
        (!getenv("DISPLAY") && !getenv("WAYLAND_DISPLAY"))) {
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
