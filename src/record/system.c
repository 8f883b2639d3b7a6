#include "record/system.h"

#include "base/array.h"
#include "base/clock.h"
#include "base/escape.h"
#include "base/hash.h"
#include "base/parse.h"
#include "wire/settings.h"

#include <glob.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdlib.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

// What follows `prefix` on the first line that starts with it, without padding or quotes; or NULL.
static const char *read_field(Arena *arena, const char *path, const char *prefix) {
    FILE *file = fopen(path, "re");
    const char *field = NULL;
    char line[512];

    while (file && !field && fgets(line, sizeof line, file)) {
        if (starts_with(line, prefix)) {
            const char *value = line + strlen(prefix);
            value += strspn(value, " \t:=\"");
            field = arena_copy(arena, value, strcspn(value, "\"\n"));
        }
    }
    if (file) {
        fclose(file);
    }
    return field;
}

static void write_if_known(TraceWriter *writer, const char *key, const char *value) {
    if (value && *value) {
        trace_write_meta(writer, key, "%s", value);
    }
}

static void write_displays(TraceWriter *writer, Arena *arena) {
    write_if_known(writer, "display.x11", getenv("DISPLAY"));
    write_if_known(writer, "display.wayland", getenv("WAYLAND_DISPLAY"));

    // A connector lists modes only while something is connected, the preferred one first.
    glob_t found = {0};
    glob("/sys/class/drm/card*-*/modes", 0, NULL, &found);
    for (size_t index = 0; index < found.gl_pathc; index++) {
        const char *mode = read_field(arena, found.gl_pathv[index], "");
        const char *connector = basename(dirname(found.gl_pathv[index]));
        write_if_known(writer, arena_format(arena, "display.%s", connector), mode);
    }
    globfree(&found);
}

static void write_driver_settings(TraceWriter *writer, Arena *arena) {
    for (char **variable = environ; *variable; variable++) {
        const char *equals = strchr(*variable, '=');
        if (equals && is_driver_setting(*variable)) {
            const char *key = arena_format(arena, "env.%.*s", (int)(equals - *variable), *variable);
            trace_write_meta(writer, key, "%s", equals + 1);
        }
    }
}

void write_system(TraceWriter *writer) {
    Arena arena = {0};
    char moment[32];
    time_t now = time(NULL);
    strftime(moment, sizeof moment, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
    trace_write_meta(writer, "strobo_version", "%s", STROBO_VERSION);
    trace_write_meta(writer, "started", "%s", moment);

    struct utsname kernel;
    write_if_known(writer, "os", read_field(&arena, "/etc/os-release", "PRETTY_NAME"));
    if (uname(&kernel) == 0) {
        trace_write_meta(writer, "kernel", "%s %s %s", kernel.sysname, kernel.release,
                         kernel.machine);
    }
    write_if_known(writer, "cpu", read_field(&arena, "/proc/cpuinfo", "model name"));
    trace_write_meta(writer, "cpu_count", "%ld", sysconf(_SC_NPROCESSORS_ONLN));
    trace_write_meta(writer, "memory_bytes", "%" PRId64,
                     (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));

    write_displays(writer, &arena);
    write_driver_settings(writer, &arena);
    arena_free(&arena);
}

// Processes share a host clock if they share a boot and its offsets, which a container may change.
void write_clock(TraceWriter *writer, int64_t start_ns) {
    trace_write_meta(writer, "clock_origin_ns", "%" PRId64, start_ns);
    trace_write_meta(writer, "wall_offset_ns", "%" PRId64,
                     clock_read(CLOCK_REALTIME) - clock_now());

    Arena arena = {0};
    const char *boot = read_field(&arena, "/proc/sys/kernel/random/boot_id", "");
    const char *offset = read_field(&arena, "/proc/self/timens_offsets", "monotonic");
    if (boot) {
        const char *clock = arena_format(&arena, "%s %s", boot, offset ? offset : "");
        trace_write_meta(writer, "clock", "%016" PRIx64, hash_bytes(clock, strlen(clock)));
    }
    arena_free(&arena);
}

void write_options(TraceWriter *writer, const RecordOptions *options) {
    Arena arena = {0};
    Array(char) command = {0};
    for (char **word = options->program; *word; word++) {
        for (const char *next = escape_for_shell(&arena, *word); *next; next++) {
            array_add(&command, *next);
        }
        array_add(&command, word[1] ? ' ' : '\0');
    }
    write_if_known(writer, "command", command.items);
    array_free(&command);
    arena_free(&arena);

    trace_write_meta(writer, "detail", "%s", detail_name(options->detail));
    trace_write_meta(writer, "frame_label", "%s", options->frame_label);
    if (options->frames.limited) {
        trace_write_meta(writer, "frames", "%" PRId64 "-%" PRId64, options->frames.first,
                         options->frames.last);
    }
}
