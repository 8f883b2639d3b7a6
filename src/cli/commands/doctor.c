#include "doctor/doctor.h"
#include "cli/show.h"

static int run(Invocation *invocation) {
    Format format;
    if (!choose_format(invocation, &format)) {
        return STATUS_BAD_INPUT;
    }

    Report report = {0};
    examine_machine(&report);
    print_report(&report, format);
    report_free(&report);
    return STATUS_DONE;
}

const Command doctor_command = {
    .name = "doctor",
    .operands = "",
    .summary = "tell what can be captured on this machine, and how to get the rest",
    .example = "strobo doctor",
    .options = (const Option[]){FORMAT_OPTION, {0}},
    .run = run,
};
