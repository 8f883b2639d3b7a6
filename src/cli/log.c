#include "cli/log.h"

#include "base/arena.h"

#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    LARGE_LOG = 1 << 20
};

static FILE *log_file;

void log_open(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0 && status.st_size > LARGE_LOG) {
        Arena arena = {0};
        rename(path, arena_format(&arena, "%s.old", path));
        arena_free(&arena);
    }
    log_file = fopen(path, "ae");
}

void log_line(const char *line) {
    if (!log_file) {
        return;
    }

    char moment[32];
    time_t now = time(NULL);
    strftime(moment, sizeof moment, "%F %T", localtime_r(&now, &(struct tm){0}));
    fprintf(log_file, "%s [%d] %s\n", moment, getpid(), line);
    fflush(log_file);
}
