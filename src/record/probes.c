#include "record/probes.h"

#include "base/parse.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/sendfile.h>
#include <unistd.h>

enum {
    COPY_STEP = 1 << 20
};

// Sets errno when it fails.
typedef bool Placing(const char *source, const char *destination);

const char *probe_file_for_all(Arena *arena, const char *libraries) {
    bool has_32 = access(arena_format(arena, "%s/" PROBE_32_FILE, libraries), R_OK) == 0;
    return has_32 ? "libstrobo-probe-${PLATFORM}.so" : PROBE_FILE;
}

static bool place_each(Arena *arena, const char *libraries, const char *directory, Placing *place,
                       Error *error) {
    DIR *listing = opendir(libraries);
    if (!listing) {
        return fail(error, "cannot read %s: %s.", libraries, strerror(errno));
    }

    bool placed = true;
    for (const struct dirent *entry; placed && (entry = readdir(listing));) {
        const char *source = arena_format(arena, "%s/%s", libraries, entry->d_name);
        const char *destination = arena_format(arena, "%s/%s", directory, entry->d_name);
        if (starts_with(entry->d_name, "libstrobo-probe") && access(source, R_OK) == 0) {
            unlink(destination);
            placed = place(source, destination) ||
                     fail(error, "cannot write %s: %s.", destination, strerror(errno));
        }
    }
    closedir(listing);
    return placed;
}

static bool make_link(const char *source, const char *destination) {
    return symlink(source, destination) == 0;
}

bool copy_file(const char *source, const char *destination) {
    int input = open(source, O_RDONLY | O_CLOEXEC);
    if (input < 0) {
        return false;
    }

    int output = open(destination, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0700);
    ssize_t copied = output < 0 ? -1 : 1;
    while (copied > 0) {
        copied = sendfile(output, input, NULL, COPY_STEP);
    }

    close(input);
    return output >= 0 && close(output) == 0 && copied == 0;
}

// A process that loaded the probe from two files would have two probes, so other names stay links.
static bool make_copy(const char *source, const char *destination) {
    const char *name = basename(source);
    bool is_alias = strcmp(name, PROBE_FILE) != 0 && strcmp(name, PROBE_32_FILE) != 0;
    return is_alias ? make_link(PROBE_FILE, destination) : copy_file(source, destination);
}

bool link_probes(Arena *arena, const char *libraries, const char *directory, Error *error) {
    return place_each(arena, libraries, directory, make_link, error);
}

bool copy_probes(Arena *arena, const char *libraries, const char *directory, Error *error) {
    return place_each(arena, libraries, directory, make_copy, error);
}
