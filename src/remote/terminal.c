#include "remote/terminal.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

int terminal_open(void) {
    return posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
}

// The first terminal that a session's leader opens becomes the session's.
void terminal_adopt(int terminal) {
    setsid();
    if (terminal < 0) {
        return;
    }

    const char *path = unlockpt(terminal) == 0 ? ptsname(terminal) : NULL;
    int own_end = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
    if (own_end >= 0) {
        close(own_end);
    }
    close(terminal);
}

void terminal_signal(int terminal, pid_t leader, int number) {
    if (ioctl(terminal, TIOCSIG, number) != 0) {
        kill(leader, number);
    }
}
