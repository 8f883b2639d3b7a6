#include "listing/child.h"

#include "base/array.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_CPU_SECONDS = 60,
    READ_SIZE = 64 << 10,
};

static _Noreturn void be_child(ChildWork *work, const void *context, int output) {
    setrlimit(RLIMIT_CPU, &(struct rlimit){MOST_CPU_SECONDS, MOST_CPU_SECONDS});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    dup2(output, STDERR_FILENO);
    _exit(work(context, output) ? EXIT_SUCCESS : EXIT_FAILURE);
}

static char *read_to_end(Arena *arena, int input) {
    Array(char) text = {0};
    for (ssize_t got = 1; got > 0 || (got < 0 && errno == EINTR);) {
        array_reserve(&text, text.count + READ_SIZE);
        got = read(input, text.items + text.count, READ_SIZE);
        text.count += got > 0 ? (size_t)got : 0;
    }

    char *copy = arena_copy(arena, text.items, text.count);
    array_free(&text);
    return copy;
}

static int status_of(pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

char *output_of_child(Arena *arena, const char *tool, ChildWork *work, const void *context,
                      Error *error) {
    int ends[2] = {-1, -1};
    pid_t child = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (child == 0) {
        be_child(work, context, ends[1]);
    }
    if (child < 0) {
        error_set_cause(error, "%s could not be started: %s.", tool, strerror(errno));
    }

    close(ends[1]);
    char *output = child > 0 ? read_to_end(arena, ends[0]) : NULL;
    close(ends[0]);

    int status = output ? status_of(child) : 0;
    if (WIFSIGNALED(status)) {
        error_set_cause(error, "%s gave up on this code: %s.", tool, strsignal(WTERMSIG(status)));
    } else if (status != 0) {
        error_set_cause(error, "%s cannot read this code: %.*s", tool, (int)strcspn(output, "\n"),
                        output);
    }
    return status == 0 ? output : NULL;
}
