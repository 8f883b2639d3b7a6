// The man page, made from the definitions that --help is made from.
#include "cli/command.h"

#include <stdio.h>
#include <string.h>

// Text in which roff finds no request or escape, and no hyphen to prettify.
static void print_text(const char *text) {
    for (const char *next = text; *next; next++) {
        if ((next == text || next[-1] == '\n') && strchr(".'", *next)) {
            fputs("\\&", stdout);
        }
        if (strchr("\\-'", *next)) {
            fputs(*next == '-' ? "\\-" : *next == '\'' ? "\\(aq" : "\\e", stdout);
        } else {
            putchar(*next);
        }
    }
}

static void print_option(const Option *option) {
    fputs(".TP\n\\fB", stdout);
    if (option->letter) {
        printf("\\-%c, ", option->letter);
    }
    print_text("--");
    print_text(option->name);
    fputs("\\fR", stdout);
    if (option->value) {
        fputs(option->value_is_optional ? "[=\\fI" : " \\fI", stdout);
        print_text(option->value);
        fputs(option->value_is_optional ? "\\fR]" : "\\fR", stdout);
    }
    putchar('\n');
    print_text(option->help);
    putchar('\n');
}

// What the command adds to its help, as it lays it out.
static void print_more(const Command *command) {
    char *text = NULL;
    size_t size = 0;
    FILE *page = stdout;
    stdout = open_memstream(&text, &size);
    if (!stdout) {
        out_of_memory();
    }
    command->print_more_help();
    fclose(stdout);
    stdout = page;

    fputs(".PP\n.nf\n", stdout);
    print_text(text + strspn(text, "\n"));
    fputs(".fi\n", stdout);
    free(text);
}

static void print_command(const Command *command) {
    printf(".SS \"strobo %s [OPTION...] ", command->name);
    print_text(command->operands);
    fputs("\"\n", stdout);
    print_text(command->summary);
    putchar('\n');

    for (const Option *option = command->options; option && option->name; option++) {
        print_option(option);
    }
    if (command->print_more_help) {
        print_more(command);
    }
    fputs(".PP\nExample:\n.RS\n", stdout);
    print_text(command->example);
    fputs("\n.RE\n", stdout);
}

static int run(Invocation *invocation) {
    (void)invocation;
    puts(".TH STROBO 1 \"\" \"Strobo " STROBO_VERSION "\"\n.ad l\n.nh\n"
         ".SH NAME\nstrobo \\- show where a program's GPU time and GPU memory go\n"
         ".SH SYNOPSIS\n.B strobo\n.I COMMAND\n[OPTION...] ...\n"
         ".SH COMMANDS");
    for (const Command *const *command = commands; *command; command++) {
        print_command(*command);
    }
    printf(".SH EXIT STATUS\n"
           ".TP\n%d\ndone\n"
           ".TP\n%d\na gate tripped\n"
           ".TP\n%d\nwrong usage, or unreadable input\n"
           ".TP\n%d\na gate had too little data to decide\n"
           ".PP\n.B record\nexits as the program did, or with %d if that succeeded but the trace "
           "failed.\n",
           STATUS_DONE, STATUS_GATE_TRIPPED, STATUS_BAD_INPUT, STATUS_TOO_LITTLE_DATA,
           STATUS_TRACE_FAILED);
    return STATUS_DONE;
}

const Command manual_command = {
    .name = "manual",
    .operands = "",
    .summary = "print the man page",
    .example = "strobo manual | man -l -",
    .run = run,
};
