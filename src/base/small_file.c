#include "base/small_file.h"

#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

int open_small_file(const char *format, ...) {
    char path[PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path, sizeof path, format, arguments);
    va_end(arguments);
    return open(path, O_RDONLY | O_CLOEXEC);
}

bool read_small_file(int file, char *text, size_t room) {
    ssize_t length = pread(file, text, room - 1, 0);
    text[length > 0 ? length : 0] = '\0';
    return length > 0;
}

bool read_line_at(const char *folder, const char *name, char *line, size_t room) {
    int file = open_small_file("%s/%s", folder, name);
    bool has_text = read_small_file(file, line, room);
    line[strcspn(line, "\n")] = '\0';
    if (file >= 0) {
        close(file);
    }
    return has_text;
}

bool read_task_line(int pid, int tid, const char *name, char *line, size_t room) {
    char folder[48];
    snprintf(folder, sizeof folder, "/proc/%d/task/%d", pid, tid);
    return read_line_at(folder, name, line, room);
}
