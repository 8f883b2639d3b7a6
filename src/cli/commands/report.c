#include "cli/show.h"

#include <stdio.h>

static const Option options[] = {FORMAT_OPTION, {0}};

static bool check_options(Invocation *invocation, const View *view) {
    return view_check_options(view, &invocation->arguments, options, &invocation->error) ||
           suggest(&invocation->error, "See which view takes it with: strobo report --help");
}

static const View *choose_view(Invocation *invocation) {
    const char *file = invocation->operands[0];
    const char *name = invocation->operands[1];
    const View *view = name ? find_view(name, &invocation->error) : &summary_view;
    if (!view && find_view(file, &(Error){0})) {
        error_set_cure(&invocation->error, "The file comes first: strobo report FILE %s", file);
    }
    return view;
}

static int run(Invocation *invocation) {
    const View *view = choose_view(invocation);
    Format format;
    return view && check_options(invocation, view) && choose_format(invocation, &format)
               ? show_view(invocation, view, format)
               : STATUS_BAD_INPUT;
}

static void print_views(void) {
    print_options(view_options);
    puts("\nViews:");
    for (const View *const *view = views; *view; view++) {
        printf("  %-16s %s\n", (*view)->name, (*view)->summary);
        print_options((*view)->options);
    }
}

const Command report_command = {
    .name = "report",
    .operands = "FILE [VIEW]",
    .least_operands = 1,
    .most_operands = 2,
    .summary = "print a view of a trace; the summary by default",
    .example = "strobo report run.strobo passes --frames 100-110",
    .options = options,
    .takes_view_options = true,
    .print_more_help = print_views,
    .run = run,
};
