#include "remote/ssh.h"

#include "base/clock.h"
#include "base/memory.h"

#include <poll.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#define PATIENCE (2 * SECOND)

enum {
    WAIT_STEP_MS = 5
};

// Ctrl-C signals ssh too, which has to live until the trace has arrived.
static _Noreturn void become_ssh(const char *host, const char *command) {
    signal(SIGINT, SIG_IGN);
    signal(SIGQUIT, SIG_IGN);
    execlp("ssh", "ssh", "-T", "--", host, command, NULL);
    _exit(SSH_NOT_INSTALLED);
}

static int hold_signals(void) {
    static const int held[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    sigset_t mask;
    sigemptyset(&mask);
    for (size_t index = 0; index < COUNT_OF(held); index++) {
        sigaddset(&mask, held[index]);
    }

    sigprocmask(SIG_BLOCK, &mask, NULL);
    signal(SIGXFSZ, SIG_IGN);
    return signalfd(-1, &mask, SFD_CLOEXEC | SFD_NONBLOCK);
}

bool ssh_start(Ssh *ssh, const char *host, const char *command, Error *error) {
    if (!piped_fork(&ssh->child, error)) {
        return false;
    }
    if (ssh->child.pid == 0) {
        become_ssh(host, command);
    }
    ssh->signals = hold_signals();
    return true;
}

// It may yet have messages to show, but stays for as long as a daemon there holds its stderr.
int ssh_finish(Ssh *ssh) {
    close_if_open(&ssh->child.input);
    int status = 0;
    for (int64_t deadline = clock_now() + PATIENCE;
         waitpid(ssh->child.pid, &status, WNOHANG) == 0;) {
        if (clock_now() > deadline) {
            kill(ssh->child.pid, SIGTERM);
        }
        poll(NULL, 0, WAIT_STEP_MS);
    }

    close_if_open(&ssh->child.output);
    close(ssh->signals);
    return WIFEXITED(status) ? WEXITSTATUS(status) : SSH_FAILED;
}
