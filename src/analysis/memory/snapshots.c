// The file is text. Its first line identifies the recording, so that a new trace under the old name
// does not inherit snapshots. Each further line is a time in nanoseconds, a tab and a name.
#include "analysis/memory/snapshots.h"

#include "base/parse.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum {
    LONGEST_NAME = 200,
    LONGEST_LINE = 256,
};

static const char *path_beside(Model *model, Arena *arena) {
    return arena_format(arena, "%s" SNAPSHOTS_ENDING, model_name(model));
}

static const char *first_line(Model *model, Arena *arena) {
    const char *origin = model_meta(model, "clock_origin_ns");
    return arena_format(arena, "strobo snapshots %.40s\n", origin ? origin : "0");
}

static void read_line(char *line, Arena *arena, Snapshots *snapshots) {
    Snapshot snapshot = {.added = true};
    const char *time = strsep(&line, "\t");
    if (line && parse_count(time, &snapshot.time_ns)) {
        snapshot.name = arena_copy(arena, line, strcspn(line, "\n"));
        array_add(snapshots, snapshot);
    }
}

static Snapshots read_added(Model *model, Arena *arena) {
    Snapshots snapshots = {0};

    // Without O_NONBLOCK, opening a pipe would wait for its writer.
    int descriptor = open(path_beside(model, arena), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    FILE *file = descriptor >= 0 ? fdopen(descriptor, "r") : NULL;
    if (!file) {
        return snapshots;
    }

    char line[LONGEST_LINE];
    if (fgets(line, sizeof line, file) && strcmp(line, first_line(model, arena)) == 0) {
        while (fgets(line, sizeof line, file)) {
            read_line(line, arena, &snapshots);
        }
    }
    fclose(file);
    return snapshots;
}

static int compare_snapshots(const void *left_item, const void *right_item) {
    const Snapshot *left = left_item;
    const Snapshot *right = right_item;
    int order = ORDER(left->time_ns, right->time_ns);
    return order ? order : strcmp(left->name, right->name);
}

Snapshots snapshots_of(Model *model, Arena *arena) {
    Snapshots snapshots = read_added(model, arena);
    each_row (SnapshotRow, row, model) {
        const char *name = model_text(model, row->name);
        array_add(&snapshots,
                  (Snapshot){.name = name ? name : "", .time_ns = larger(row->time_ns, 0)});
    }
    array_sort(&snapshots, compare_snapshots);
    return snapshots;
}

static bool write_draft(const char *draft, const char *heading, const Snapshots *snapshots) {
    FILE *file = fopen(draft, "wxe");
    if (!file) {
        return false;
    }

    bool written = fputs(heading, file) >= 0;
    array_each (snapshot, snapshots) {
        if (snapshot->added) {
            written &= fprintf(file, "%" PRId64 "\t%s\n", snapshot->time_ns, snapshot->name) > 0;
        }
    }
    return fclose(file) == 0 && written;
}

static bool save_added(Model *model, Arena *arena, const Snapshots *snapshots, Error *error) {
    const char *path = path_beside(model, arena);
    const char *draft = arena_format(arena, "%s.%d", path, (int)getpid());
    if (write_draft(draft, first_line(model, arena), snapshots) && rename(draft, path) == 0) {
        return true;
    }

    error_set_cause(error, "cannot write %s: %s.", path, strerror(errno));
    unlink(draft);
    return suggest(error, "Move the trace to a folder that you can write to.");
}

static Snapshot *find_named(const Snapshots *snapshots, const char *name) {
    array_each (snapshot, snapshots) {
        if (strcmp(snapshot->name, name) == 0) {
            return snapshot;
        }
    }
    return NULL;
}

bool snapshot_add(Model *model, const char *name, int64_t time_ns, Error *error) {
    if (!*name || strlen(name) > LONGEST_NAME || strchr(name, '\n')) {
        return fail(error, "a snapshot's name is one line of 1 to %d bytes.", LONGEST_NAME);
    }
    if (time_ns < 0) {
        return fail(error, "a snapshot cannot come before the start of the trace.");
    }

    Arena arena = {0};
    Snapshots snapshots = snapshots_of(model, &arena);
    bool taken = find_named(&snapshots, name);
    array_add(&snapshots, (Snapshot){.name = name, .time_ns = time_ns, .added = true});
    bool saved = taken ? fail(error, "there is a snapshot called '%s' already.", name)
                       : save_added(model, &arena, &snapshots, error);
    array_free(&snapshots);
    arena_free(&arena);
    return saved;
}

bool snapshot_remove(Model *model, const char *name, Error *error) {
    Arena arena = {0};
    Snapshots snapshots = read_added(model, &arena);
    Snapshot *unwanted = find_named(&snapshots, name);
    if (unwanted) {
        unwanted->added = false;
    }

    bool saved = unwanted ? save_added(model, &arena, &snapshots, error)
                          : fail(error, "no snapshot called '%s' was added to this trace.", name);
    array_free(&snapshots);
    arena_free(&arena);
    return saved;
}
