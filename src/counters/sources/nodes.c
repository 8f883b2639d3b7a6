#include "counters/sources/nodes.h"

#include "base/parse.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

static void complain_of_secrecy(Meter *meter) {
    Error error;
    error_set_cause(&error, "the open files of a process cannot be listed, so its GPU is unknown.");
    error_set_cure(&error, "Run Strobo as the program's user; a program that changes its "
                           "privileges hides them from all but root.");
    meter_complain(meter, &error);
}

static void add_open_nodes(Meter *meter, Subject subject, const char *prefix, OpenNodes *nodes) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/proc/%d/fd", meter->root, subject.pid);
    DIR *folder = opendir(path);
    if (!folder) {
        // The same refusal meets a look at a process that is on its way out.
        if (errno == EACCES && is_source_named(meter->options, meter->source->id)) {
            complain_of_secrecy(meter);
        }
        return;
    }

    for (const struct dirent *entry; (entry = readdir(folder));) {
        char target[64] = "";
        int64_t number;
        if (parse_count(entry->d_name, &number) &&
            readlinkat(dirfd(folder), entry->d_name, target, sizeof target - 1) > 0 &&
            starts_with(target, prefix)) {
            const char *name = meter_text(meter, "%s", last_part_of_path(target));
            array_add(nodes, (OpenNode){subject, (int)number, name});
        }
    }
    closedir(folder);
}

OpenNodes list_open_nodes(Meter *meter, const Subjects *subjects, const char *prefix) {
    OpenNodes nodes = {0};
    array_each (subject, subjects) {
        add_open_nodes(meter, *subject, prefix, &nodes);
    }
    return nodes;
}

DrmGpu find_drm_gpu(Meter *meter, const OpenNode *node) {
    const char *link = meter_text(meter, "%s/sys/class/drm/%s/device", meter->root, node->name);
    char folder[PATH_MAX];
    char driver[PATH_MAX];
    if (!realpath(link, folder) || !realpath(meter_text(meter, "%s/driver", link), driver)) {
        return (DrmGpu){.folder = link, .driver = "", .name = node->name};
    }

    return (DrmGpu){
        .folder = meter_text(meter, "%s", folder),
        .driver = meter_text(meter, "%s", last_part_of_path(driver)),
        .name = meter_text(meter, "%s %s", last_part_of_path(driver), last_part_of_path(folder)),
    };
}
