#include "export/export.h"

#include "cli/outputs.h"
#include "cli/progress.h"
#include "cli/show.h"

#include <errno.h>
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

typedef struct {
    Invocation *invocation;
    Export export;
    Target target;
    Outputs outputs;
} Job;

static Output *open_output(Job *job, const char *path) {
    Invocation *invocation = job->invocation;
    if (is_same_file(path, invocation->operands[0])) {
        error_set_cause(&invocation->error, "%s is the file being exported.", path);
        error_set_cure(&invocation->error, "Name another with -o.");
        return NULL;
    }
    return outputs_open(&job->outputs, path);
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
    outputs_make_folder(&job->outputs, folder);

    bool written = true;
    for (TableId table = 0; written && table < TABLE_COUNT; table++) {
        const char *path =
            arena_format(&job->invocation->arena, "%s/%s.csv", folder, table_schemas[table].name);
        written = !is_exported(table) || write_file(job, path, table);
    }
    return written;
}

static bool write_target(Job *job, const char *path) {
    bool is_piped = strcmp(path, "-") == 0;
    if (is_piped && job->target >= TO_SQLITE) {
        return fail(&job->invocation->error, "sqlite and csv cannot go to standard output.");
    }
    if (is_piped) {
        write_stream(job, TABLE_COUNT, stdout);
        return true;
    }

    if (job->target == TO_CSV) {
        return write_tables(job, path);
    }
    return job->target == TO_SQLITE ? write_database(job, path)
                                    : write_file(job, path, TABLE_COUNT);
}

static bool write_export(Job *job, const char *path) {
    outputs_begin(&job->outputs, job->invocation, "export");
    return outputs_finish(&job->outputs, write_target(job, path));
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
