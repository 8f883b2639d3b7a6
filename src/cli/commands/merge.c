#include "merge/merge.h"

#include "cli/interruption.h"
#include "cli/progress.h"
#include "cli/show.h"
#include "record/output.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

static bool open_inputs(Invocation *invocation, const char *output, MergeInputs *inputs) {
    for (char **path = invocation->operands; *path; path++) {
        if (is_same_file(*path, output)) {
            error_set_cause(&invocation->error, "%s is one of the files being merged.", output);
            return suggest(&invocation->error, "Name another with -o.");
        }

        Model *model = open_input(invocation, *path);
        if (!model) {
            return false;
        }
        array_add(inputs, (MergeInput){.model = model});
    }
    return true;
}

static void abandon(void *output) {
    output_abandon(output);
}

static bool settle(Output *output, bool written, Error *error) {
    const char *wanted = output->path;
    written = (close(output->descriptor) == 0 ||
               fail(error, "cannot write %s: %s.", wanted, strerror(errno))) &&
              written;
    if (!written) {
        output_abandon(output);
        return false;
    }

    output_commit(output);
    return output->path == wanted || fail(error, "cannot replace %s: %s. The trace is in %s.",
                                          wanted, strerror(errno), output->path);
}

static bool write_merged(Invocation *invocation, const MergeInputs *inputs, const char *path) {
    Error *error = &invocation->error;
    Output output;

    // A limit on file size is then an error like any other, and no draft is left behind.
    signal(SIGXFSZ, SIG_IGN);
    interruption_defer();
    bool opened = output_open(&output, &invocation->arena, path, NULL, error);
    interruption_undo_with(opened ? abandon : NULL, &output);
    interruption_allow();
    if (!opened) {
        return false;
    }

    bool written = merge_write(inputs, output.descriptor, progress_begin("writing", path), error);
    progress_end();

    interruption_defer();
    bool placed = settle(&output, written, error);
    interruption_undo_with(NULL, NULL);
    interruption_allow();
    return placed;
}

static void print_alignments(const MergeInputs *inputs, Format format) {
    static const Column columns[] = {
        {"file", "File", UNIT_TEXT},         {"offset_ns", "Starts at", UNIT_DURATION},
        {"aligned_by", NULL, UNIT_TEXT},     {"uncertainty_ns", NULL, UNIT_DURATION},
        {"alignment", "Aligned", UNIT_TEXT}, {0},
    };
    Report report = {0};
    Table *table = report_add_table(&report, &(Table){.key = "files", .columns = columns});
    array_each (input, inputs) {
        const Alignment *alignment = &input->alignment;
        table_add(table, text_cell(model_name(input->model)), integer_cell(alignment->offset_ns),
                  text_cell(alignment_method_name(alignment->method)),
                  integer_cell(alignment->uncertainty_ns),
                  text_cell(input == inputs->items ? "as the reference"
                                                   : alignment_in_words(&report.arena, alignment)));
    }
    print_report(&report, format);
    report_free(&report);
}

static int run(Invocation *invocation) {
    const char *path = argument_text(&invocation->arguments, "output");
    if (!path) {
        error_set_cause(&invocation->error, "merge needs -o, with the trace to write.");
        return STATUS_BAD_INPUT;
    }

    Format format;
    MergeInputs inputs = {0};
    bool merged = choose_format(invocation, &format) && open_inputs(invocation, path, &inputs);
    if (merged) {
        merge_align(&inputs);
        merged = write_merged(invocation, &inputs, path);
    }
    if (merged) {
        print_alignments(&inputs, format);
    }

    array_each (input, &inputs) {
        close_input(input->model);
    }
    array_free(&inputs);
    return merged ? STATUS_DONE : STATUS_BAD_INPUT;
}

const Command merge_command = {
    .name = "merge",
    .operands = "FILE...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "join the traces of several processes or machines on one clock",
    .example = "strobo merge node0.strobo node1.strobo -o job.strobo",
    .options =
        (const Option[]){
            {.name = "output", .letter = 'o', .value = "OUT", .help = "the trace to write"},
            FORMAT_OPTION,
            {0},
        },
    .run = run,
};
