#include "record/program.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    STATUS_NOT_EXECUTABLE = 126,
    STATUS_NOT_FOUND = 127,
    STATUS_SIGNAL_BASE = 128
};

void program_prepare(Program *program) {
    static const int held[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGCHLD, SIGPIPE, SIGXFSZ};
    sigset_t mask;
    sigemptyset(&mask);
    for (size_t index = 0; index < COUNT_OF(held); index++) {
        sigaddset(&mask, held[index]);
    }

    // An ignored SIGCHLD would throw away the program's status.
    *program = (Program){0};
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &program->original_child_action);
    sigprocmask(SIG_BLOCK, &mask, &program->original_mask);
    program->signals = signalfd(-1, &mask, SFD_CLOEXEC | SFD_NONBLOCK);
}

static _Noreturn void become(const Program *program, char **arguments, char **variables,
                             int report) {
    sigaction(SIGCHLD, &program->original_child_action, NULL);
    sigprocmask(SIG_SETMASK, &program->original_mask, NULL);
    execvpe(arguments[0], arguments, variables);

    int cause = errno;
    _exit(write(report, &cause, sizeof cause) < 0 ? STATUS_NOT_EXECUTABLE : STATUS_NOT_FOUND);
}

// Returns the errno that kept it from starting, or 0.
static int spawn(Program *program, char **arguments, char **variables) {
    int report[2];
    if (pipe2(report, O_CLOEXEC) != 0) {
        return errno;
    }

    program->pid = fork();
    if (program->pid == 0) {
        become(program, arguments, variables, report[1]);
    }
    int cause = program->pid < 0 ? errno : 0;
    close(report[1]);

    if (!cause && TEMP_FAILURE_RETRY(read(report[0], &cause, sizeof cause)) > 0) {
        waitpid(program->pid, NULL, 0);
    }
    close(report[0]);
    return cause;
}

int program_start(Program *program, char **arguments, char **variables, Error *error) {
    int cause = spawn(program, arguments, variables);
    if (!cause) {
        return 0;
    }

    error_set_cause(error, "cannot run %s: %s.", arguments[0], strerror(cause));
    if (cause == ENOENT && !strchr(arguments[0], '/')) {
        error_set_cure(error, "It is not on PATH. For a program in this directory, write ./%s",
                       arguments[0]);
    }
    return cause == ENOENT ? STATUS_NOT_FOUND : STATUS_NOT_EXECUTABLE;
}

static void note_signal(Program *program, const struct signalfd_siginfo *signal) {
    int number = (int)signal->ssi_signo;
    if (number == SIGCHLD || number == SIGPIPE || number == SIGXFSZ) {
        return;
    }
    program->interruption = number;
    program->impatient = program->ended;

    // The terminal signals the whole foreground group, so the program has had that one already.
    bool came_from_terminal = signal->ssi_code == SI_KERNEL && getpgid(program->pid) == getpgrp();
    if (!program->ended && !came_from_terminal && (pid_t)signal->ssi_pid != program->pid) {
        kill(program->pid, number);
    }
}

void program_poll(Program *program) {
    struct signalfd_siginfo signal;
    while (read(program->signals, &signal, sizeof signal) == sizeof signal) {
        note_signal(program, &signal);
    }

    if (!program->ended) {
        program->ended = waitpid(program->pid, &program->wait_status, WNOHANG) != 0;
    }
}

int program_status(const Program *program) {
    int status = program->wait_status;
    return WIFSIGNALED(status) ? STATUS_SIGNAL_BASE + WTERMSIG(status) : WEXITSTATUS(status);
}

bool program_crashed(const Program *program) {
    return WIFSIGNALED(program->wait_status) && !program->interruption;
}

static const char *signal_name(Arena *arena, int number) {
    const char *name = sigabbrev_np(number);
    return name ? arena_format(arena, "SIG%s", name) : arena_format(arena, "signal %d", number);
}

const char *program_describe_end(const Program *program, Arena *arena) {
    int status = program->wait_status;
    int fatal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    const char *end = fatal ? arena_format(arena, "killed by %s", signal_name(arena, fatal))
                            : arena_format(arena, "exited with status %d", WEXITSTATUS(status));
    if (!program->interruption) {
        return end;
    }

    const char *cause = program->interruption == SIGINT ? "Ctrl-C (SIGINT)"
                                                        : signal_name(arena, program->interruption);
    return fatal == program->interruption
               ? arena_format(arena, "interrupted by %s", cause)
               : arena_format(arena, "interrupted by %s, then %s", cause, end);
}
