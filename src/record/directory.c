#include "record/directory.h"

#include "base/memory.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

// A socket's path is short, and search paths are split at colons.
static bool is_usable_parent(const char *path) {
    return path && *path == '/' && strlen(path) < 80 && !strpbrk(path, ": ");
}

const char *make_private_directory(Arena *arena, Error *error) {
    const char *parents[] = {PRIVATE_PARENTS};
    const char *path = NULL;
    for (size_t index = 0; index < COUNT_OF(parents) && !path; index++) {
        if (is_usable_parent(parents[index])) {
            path = mkdtemp(arena_format(arena, "%s/" PRIVATE_PREFIX "XXXXXX", parents[index]));
        }
    }

    if (!path) {
        error_set_cause(error, "cannot make a temporary directory: %s.", strerror(errno));
        error_set_cure(error, "Set TMPDIR to a directory that you can write to.");
    }
    return path;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status;
    (void)type;
    (void)place;
    remove(path);
    return 0;
}

void remove_directory(const char *path) {
    const int most_open = 4;
    if (path) {
        nftw(path, remove_entry, most_open, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
    }
}

int listen_at(const char *path, int type, Error *error) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", path);

    int listener = socket(AF_UNIX, type | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listener >= 0 && bind(listener, (struct sockaddr *)&address, sizeof address) == 0 &&
        chmod(path, S_IRUSR | S_IWUSR) == 0 && listen(listener, SOMAXCONN) == 0) {
        return listener;
    }

    error_set_cause(error, "cannot listen at %s: %s.", path, strerror(errno));
    if (listener >= 0) {
        close(listener);
    }
    return -1;
}
