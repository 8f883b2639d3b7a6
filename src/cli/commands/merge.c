#include "merge/merge.h"

#include "cli/outputs.h"
#include "cli/progress.h"
#include "cli/show.h"

#include <errno.h>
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

static bool write_to(const Output *output, const MergeInputs *inputs, Error *error) {
    bool written =
        merge_write(inputs, output->descriptor, progress_begin("writing", output->path), error);
    progress_end();
    if (close(output->descriptor) != 0) {
        return fail(error, "cannot write %s: %s.", output->path, strerror(errno));
    }
    return written;
}

static bool write_merged(Invocation *invocation, const MergeInputs *inputs, const char *path) {
    Outputs outputs;
    outputs_begin(&outputs, invocation, "trace");
    const Output *output = outputs_open(&outputs, path);
    return outputs_finish(&outputs, output && write_to(output, inputs, &invocation->error));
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
