#include "analysis/memory/leaks.h"

#include "analysis/memory/runs.h"
#include "cli/memory_options.h"

extern const Command leaks_command;

static const Option options[] = {
    {.name = "fail", .help = "exit with 1 if anything grows, and with 3 if that cannot be told"},
    {.name = "base", .value = "FILE", .help = "compare with another run, by name and stack"},
    {.name = "at", .value = "POINT", .help = "where in both runs to compare; the peak by default"},
    FORMAT_OPTION,
    {0},
};

static bool check_combination(Invocation *invocation) {
    static const char *const for_one_run[] = {"fail", "from", "to", "alive-at"};
    const Arguments *arguments = &invocation->arguments;
    if (!argument_text(arguments, "base")) {
        return !argument_text(arguments, "at") ||
               fail(&invocation->error, "--at goes with --base. In one run, use --from and --to.");
    }

    for (size_t index = 0; index < COUNT_OF(for_one_run); index++) {
        if (argument_text(arguments, for_one_run[index])) {
            return fail(&invocation->error, "--%s is about one run, and does not go with --base.",
                        for_one_run[index]);
        }
    }
    return true;
}

static int gate(const Report *report) {
    switch (leak_verdict(report)) {
    case VERDICT_GROWING:
        say("GPU memory keeps growing.");
        return STATUS_GATE_TRIPPED;
    case VERDICT_UNDECIDED:
        say("this trace cannot tell whether GPU memory grows.");
        return STATUS_TOO_LITTLE_DATA;
    default:
        return STATUS_DONE;
    }
}

static int show(Invocation *invocation, Model *model, Model *base, Format format) {
    Report report = {0};
    int status = STATUS_BAD_INPUT;
    Question question = {.model = model,
                         .base = base,
                         .arguments = &invocation->arguments,
                         .report = &report,
                         .error = &invocation->error};
    if (view_ask(base ? &memory_runs_view : &leaks_view, question)) {
        print_report(&report, format);
        status = argument_text(&invocation->arguments, "fail") ? gate(&report) : STATUS_DONE;
    }
    report_free(&report);
    return status;
}

static int run(Invocation *invocation) {
    Format format;
    bool valid = prepare_memory_view(invocation, &leaks_command, &leaks_view, &format) &&
                 check_combination(invocation);
    Model *model = valid ? open_input(invocation, invocation->operands[0]) : NULL;
    if (!model) {
        return STATUS_BAD_INPUT;
    }

    const char *base_path = argument_text(&invocation->arguments, "base");
    Model *base = base_path ? open_input(invocation, base_path) : NULL;
    int status = base || !base_path ? show(invocation, model, base, format) : STATUS_BAD_INPUT;
    if (base) {
        close_input(base);
    }
    close_input(model);
    return status;
}

static void print_more_options(void) {
    print_options(leaks_view.options);
    print_options(view_options);
}

const Command leaks_command = {
    .name = "leaks",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "find the GPU resources that pile up, and the lines that make them",
    .example = "strobo leaks run.strobo --fail",
    .options = options,
    .takes_view_options = true,
    .print_more_help = print_more_options,
    .run = run,
};
