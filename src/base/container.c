#include "base/container.h"

#include "base/parse.h"
#include "base/small_file.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const char *listed_as; // what precedes the group in /proc/self/cgroup
    const char *mount;
    const char *limit_file;
} Hierarchy;

// A container may see its own group at the mount, while the list names it by its path on the host.
static int64_t limit_in(const Hierarchy *hierarchy, const char *root, const char *groups) {
    const char *entry = strstr(groups, hierarchy->listed_as);
    if (!entry) {
        return INT64_MAX;
    }

    const char *group = entry + strlen(hierarchy->listed_as);
    int64_t least = INT64_MAX;
    for (int length = (int)strcspn(group, "\n"); length >= 0; length--) {
        if (length > 0 && !strchr("/\n", group[length])) {
            continue;
        }

        char folder[PATH_MAX];
        char line[32];
        int64_t limit;
        snprintf(folder, sizeof folder, "%s%s%.*s", root, hierarchy->mount, length, group);
        if (read_line_at(folder, hierarchy->limit_file, line, sizeof line) &&
            parse_count(line, &limit)) {
            least = smaller(least, limit);
        }
    }
    return least;
}

int64_t container_memory_limit(const char *root) {
    static const Hierarchy first = {":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes"};
    static const Hierarchy second = {"0::", "/sys/fs/cgroup", "memory.max"};
    int cause = errno;
    char groups[4096] = "";
    int file = open_small_file("%s/proc/self/cgroup", root);
    if (file >= 0) {
        read_small_file(file, groups, sizeof groups);
        close(file);
    }

    int64_t limit = smaller(limit_in(&first, root, groups), limit_in(&second, root, groups));
    errno = cause;
    return limit;
}
