#include "export/export.h"

#include "cli/interruption.h"
#include "cli/progress.h"
#include "cli/show.h"
#include "record/output.h"

#include <errno.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#define TARGETS "perfetto|chrome|html|sqlite|csv"

typedef enum {
    TO_PERFETTO,
    TO_CHROME,
    TO_HTML,
    TO_SQLITE,
    TO_CSV,
    TO_NOTHING
} Target;

// Nothing takes an older file's place until all is written.
typedef struct {
    Invocation *invocation;
    Export export;
    Target target;
    Array(Output) outputs;
    const char *made_folder; // NULL if there was one already
} Job;

// Safe in a signal handler.
static void undo(void *context) {
    Job *job = context;
    array_each (output, &job->outputs) {
        output_abandon(output);
    }
    if (job->made_folder) {
        rmdir(job->made_folder);
    }
}

static Output *open_output(Job *job, const char *path) {
    Invocation *invocation = job->invocation;
    Output output;
    if (is_same_file(path, invocation->operands[0])) {
        error_set_cause(&invocation->error, "%s is the file being exported.", path);
        error_set_cure(&invocation->error, "Name another with -o.");
        return NULL;
    }

    interruption_defer();
    bool opened = output_open(&output, &invocation->arena, path, NULL, &invocation->error);
    if (opened) {
        array_add(&job->outputs, output);
    }
    interruption_allow();
    return opened ? array_last(&job->outputs) : NULL;
}

static void write_stream(Job *job, TableId table, FILE *stream) {
    static void (*const writers[])(Export *, FILE *) = {export_perfetto, export_chrome,
                                                        export_html};
    if (job->target == TO_CSV) {
        export_csv(&job->export, table, stream);
    } else {
        writers[job->target](&job->export, stream);
    }
}

// `table` counts only for CSV.
static bool write_file(Job *job, const char *path, TableId table) {
    Output *output = open_output(job, path);
    if (!output) {
        return false;
    }
    FILE *stream = fdopen(output->descriptor, "w");
    if (!stream) {
        out_of_memory();
    }

    write_stream(job, table, stream);
    bool written = !ferror(stream);
    written = fclose(stream) == 0 && written;
    return written || fail(&job->invocation->error, "cannot write %s: %s.", path, strerror(errno));
}

static bool write_database(Job *job, const char *path) {
    Error *error = &job->invocation->error;
    Output *output = open_output(job, path);
    if (!output) {
        return false;
    }

    close(output->descriptor);
    if (!output->draft && !output->created) {
        return fail(error, "a database needs a regular file, which %s is not.", path);
    }
    return export_sqlite(&job->export, output->draft ? output->draft : path, error);
}

static bool write_tables(Job *job, const char *folder) {
    interruption_defer();
    job->made_folder = mkdir(folder, 0777) == 0 ? folder : NULL;
    interruption_allow();

    bool written = true;
    for (TableId table = 0; written && table < TABLE_COUNT; table++) {
        const char *path =
            arena_format(&job->invocation->arena, "%s/%s.csv", folder, table_schemas[table].name);
        written = !is_exported(table) || write_file(job, path, table);
    }
    return written;
}

static bool commit(Job *job) {
    bool placed = true;
    array_each (output, &job->outputs) {
        const char *wanted = output->path;
        output_commit(output);
        if (output->path != wanted) {
            placed = fail(&job->invocation->error, "cannot replace %s: %s. The export is in %s.",
                          wanted, strerror(errno), output->path);
        }
    }
    return placed;
}

static bool settle(Job *job, bool written) {
    interruption_defer();
    bool placed = written && commit(job);
    if (!written) {
        undo(job);
    }
    array_free(&job->outputs);
    interruption_undo_with(NULL, NULL);
    interruption_allow();
    return placed;
}

static bool write_export(Job *job, const char *path) {
    if (strcmp(path, "-") == 0 && job->target >= TO_SQLITE) {
        return fail(&job->invocation->error, "sqlite and csv cannot go to standard output.");
    }
    if (strcmp(path, "-") == 0) {
        write_stream(job, TABLE_COUNT, stdout);
        return true;
    }

    interruption_undo_with(undo, job);
    if (job->target == TO_CSV) {
        return settle(job, write_tables(job, path));
    }
    return settle(job, job->target == TO_SQLITE ? write_database(job, path)
                                                : write_file(job, path, TABLE_COUNT));
}

static bool check_usage(Invocation *invocation, int *target) {
    Error *error = &invocation->error;
    if (!argument_choice(&invocation->arguments, "to", TARGETS, target, error)) {
        return false;
    }
    if (*target == TO_NOTHING || !argument_text(&invocation->arguments, "output")) {
        error_set_cause(error, "export needs --to, with one of " TARGETS ", and -o.");
        return suggest(error, "For example: strobo export run.strobo --to perfetto -o run.pftrace");
    }
    return true;
}

static int run(Invocation *invocation) {
    int target = TO_NOTHING;
    Model *model =
        check_usage(invocation, &target) ? open_input(invocation, invocation->operands[0]) : NULL;
    if (!model) {
        return STATUS_BAD_INPUT;
    }

    // A limit on file size is then an error like any other, and no draft is left behind.
    signal(SIGXFSZ, SIG_IGN);
    const char *path = argument_text(&invocation->arguments, "output");
    Job job = {
        .invocation = invocation,
        .export = {model, &invocation->arguments, .progress = progress_begin("writing", path)},
        .target = (Target)target};
    bool written = export_begin(&job.export, &invocation->error) && write_export(&job, path);

    progress_end();
    export_end(&job.export);
    close_input(model);
    return written ? STATUS_DONE : STATUS_BAD_INPUT;
}

const Command export_command = {
    .name = "export",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "write a trace for Perfetto, a browser, a database or a spreadsheet",
    .example = "strobo export run.strobo --to perfetto -o run.pftrace",
    .options =
        (const Option[]){
            {.name = "to", .value = TARGETS, .help = "the format to write"},
            {.name = "output",
             .letter = 'o',
             .value = "OUT",
             .help = "a file, or - for standard output; for csv, a directory"},
            {.name = "frames", .value = "A-B", .help = "only these frames, both ends included"},
            {.name = "process", .value = "ID", .help = "whose frames those are, by id or pid"},
            {.name = "surface", .value = "ID", .help = "which surface's frames those are"},
            {0},
        },
    .run = run,
};
