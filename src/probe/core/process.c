#include "probe/core/process.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/parse.h"
#include "probe/core/facts.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"
#include "wire/settings.h"
#include "wire/training.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    char words[4096]; // each terminated
    size_t length;    // up to the end of the last
} CommandLine;

// A program that has rewritten its arguments, as Wine does, leaves zeros after them.
static void read_command_line(CommandLine *line) {
    int file = open("/proc/self/cmdline", O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return;
    }
    ssize_t length = read(file, line->words, sizeof line->words - 1);
    close(file);

    line->length = length > 0 ? (size_t)length : 0;
    while (line->length && !line->words[line->length - 1]) {
        line->length--;
    }
}

// Under Wine the C library's name for the program points into the arguments as they once were.
static Text program_name(const CommandLine *line) {
    const char *extension = strrchr(line->words, '.');
    if (!extension || strcasecmp(extension, ".exe") != 0) {
        return intern_text(program_invocation_short_name);
    }

    const char *separator = strrchr(line->words, '\\');
    return intern_text(last_part_of_path(separator ? separator + 1 : line->words));
}

static Text join_words(CommandLine *line) {
    for (size_t index = 0; index < line->length; index++) {
        line->words[index] = line->words[index] ? line->words[index] : ' ';
    }
    return line->length ? intern_text_sized(line->words, line->length) : 0;
}

// A launcher script may have changed them since the recorder looked.
static void publish_driver_settings(void) {
    for (char **variable = environ; variable && *variable; variable++) {
        const char *equals = strchr(*variable, '=');
        if (equals && is_driver_setting(*variable)) {
            publish(&(PropertyRow){
                .object = OWN_PROCESS,
                .key = intern_format("env.%.*s", (int)(equals - *variable), *variable),
                .value = intern_text(equals + 1),
            });
        }
    }
}

void describe_rank(int rank) {
    publish_property(OWN_PROCESS, RANK_KEY, "%d", rank);
    publish_name(OWN_PROCESS, intern_format("rank %d", rank));
}

static bool read_count(const char *variable, int64_t *count) {
    const char *text = getenv(variable);
    return text && parse_count(text, count) && *count <= INT_MAX;
}

// Innermost first, since one launcher may start another.
static void describe_launchers_rank(void) {
    static const struct {
        const char *rank;
        const char *size;
    } launchers[] = {
        {"RANK", "WORLD_SIZE"},
        {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
        {"PMI_RANK", "PMI_SIZE"},
        {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"},
    };

    for (size_t index = 0; index < COUNT_OF(launchers); index++) {
        int64_t rank;
        int64_t size;
        if (read_count(launchers[index].rank, &rank) && read_count(launchers[index].size, &size) &&
            size > 1) {
            describe_rank((int)rank);
            return;
        }
    }
}

void describe_process(void) {
    CommandLine line = {0};
    read_command_line(&line);
    Text name = program_name(&line);

    publish(&(ProcessRow){
        .id = OWN_PROCESS,
        .pid = getpid(),
        .name = name,
        .command = join_words(&line),
        .start_ns = clock_now(),
        .end_ns = MISSING,
    });
    publish_driver_settings();
    describe_launchers_rank();
}
