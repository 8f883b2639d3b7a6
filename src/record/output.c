#include "record/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define EXTENSION ".strobo"

static bool create(Output *output, const char *path) {
    output->path = output->destination = path;
    output->descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    output->created = output->descriptor >= 0;
    return output->created;
}

const char *output_timed_name(Arena *arena, const char *program) {
    char moment[32];
    time_t now = time(NULL);
    strftime(moment, sizeof moment, "%Y%m%d-%H%M%S", localtime(&now));

    const char *name = basename(program);
    return arena_format(arena, "%.100s-%s", name + strspn(name, "-."), moment);
}

bool output_open_numbered(Output *output, Arena *arena, const char *stem, int *number) {
    while (!create(output, arena_format(arena, "%s-%d" EXTENSION, stem, ++*number))) {
        if (errno != EEXIST) {
            return false;
        }
    }
    return true;
}

static bool create_named_after(Output *output, Arena *arena, const char *program) {
    const char *stem = output_timed_name(arena, program);
    return create(output, arena_format(arena, "%s" EXTENSION, stem)) ||
           (errno == EEXIST && output_open_numbered(output, arena, stem, &(int){1}));
}

static bool refuse(const char *path, Error *error) {
    error_set_cause(error, "cannot write %s: %s.", path, strerror(errno));
    return suggest(error, "Name a file in a directory that you can write to with -o.");
}

const char *output_stem(Arena *arena, const char *path, const char *program, Error *error) {
    char *stem = arena_format(arena, "%s", path ? path : output_timed_name(arena, program));
    char *extension = strrchr(stem, '.');
    if (extension && strcmp(extension, EXTENSION) == 0) {
        *extension = '\0';
    }

    const char *name = strrchr(stem, '/');
    const char *directory = name ? arena_copy(arena, stem, (size_t)(name - stem) + 1) : ".";
    return access(directory, W_OK | X_OK) == 0 || refuse(directory, error) ? stem : NULL;
}

static bool open_existing(Output *output, Arena *arena) {
    struct stat status;
    char resolved[PATH_MAX];
    if (stat(output->path, &status) != 0 || !S_ISREG(status.st_mode)) {
        output->descriptor = open(output->path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
        return output->descriptor >= 0;
    }
    if (access(output->path, W_OK) != 0 || !realpath(output->path, resolved)) {
        return false;
    }

    output->destination = arena_format(arena, "%s", resolved);
    char *draft = arena_format(arena, "%s.XXXXXX", resolved);
    output->descriptor = mkostemp(draft, O_CLOEXEC);
    if (output->descriptor < 0) {
        return false;
    }
    fchmod(output->descriptor, status.st_mode & 0777);
    output->draft = draft;
    return true;
}

bool output_open(Output *output, Arena *arena, const char *path, const char *program,
                 Error *error) {
    *output = (Output){.descriptor = -1};
    bool opened = path ? create(output, path) || (errno == EEXIST && open_existing(output, arena))
                       : create_named_after(output, arena, program);
    return opened || refuse(output->path, error);
}

void output_commit(Output *output) {
    if (output->draft && rename(output->draft, output->destination) != 0) {
        output->path = output->draft;
    }
    output->draft = NULL;
}

void output_abandon(Output *output) {
    if (output->draft) {
        unlink(output->draft);
    } else if (output->created) {
        unlink(output->path);
    }
}

bool is_same_file(const char *path, const char *other_path) {
    struct stat one;
    struct stat other;
    return stat(path, &one) == 0 && stat(other_path, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}
