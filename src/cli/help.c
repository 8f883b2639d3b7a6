#include "cli/command.h"

#include <stdio.h>

enum {
    HELP_COLUMN = 32
};

void print_overview(void) {
    puts("Strobo shows where a program's GPU time and GPU memory go.\n\n"
         "Usage: strobo COMMAND [OPTION...] ...\n\nCommands:");
    for (const Command *const *command = commands; *command; command++) {
        printf("  %-10s%s\n", (*command)->name, (*command)->summary);
    }
    puts("\nExample:\n"
         "  strobo record -o run.strobo -- vkcube --c 100\n"
         "  strobo report run.strobo\n\n"
         "Each command explains itself with --help.");
}

void print_options(const Option *options) {
    for (const Option *option = options; option && option->name; option++) {
        int width = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
        width += printf("--%s", option->name);
        if (option->value) {
            width += printf(option->value_is_optional ? "[=%s]" : " %s", option->value);
        }

        bool fits = width + 2 <= HELP_COLUMN;
        printf("%s%*s%s\n", fits ? "" : "\n", HELP_COLUMN - (fits ? width : 0), "", option->help);
    }
}

void print_help(const Command *command) {
    printf("strobo %s: %s\n\nUsage: strobo %s [OPTION...] %s\n\nOptions:\n", command->name,
           command->summary, command->name, command->operands);
    print_options(command->options);
    if (command->print_more_help) {
        command->print_more_help();
    }
    printf("\nExample:\n  %s\n", command->example);
}
