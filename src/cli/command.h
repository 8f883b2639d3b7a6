// The commands of `strobo`. Each is declared once, for parsing and for help.
#pragma once

#include "base/arena.h"
#include "base/arguments.h"

typedef enum {
    STATUS_DONE = 0,
    STATUS_GATE_TRIPPED = 1,
    STATUS_BAD_INPUT = 2,
    STATUS_TOO_LITTLE_DATA = 3,
    STATUS_TRACE_FAILED = 125,
} Status;

typedef struct {
    Arguments arguments;
    char **operands; // ends with NULL
    size_t operand_count;
    Arena arena;
    Error error; // printed after the command, if it has a cause
} Invocation;

typedef struct {
    const char *name;
    const char *operands; // as the usage line shows them
    size_t least_operands;
    size_t most_operands;
    bool runs_program; // its first operand ends the options

    const char *summary;
    const char *example;
    const Option *options;
    bool takes_view_options; // those of every view are accepted, and the command checks them
    void (*print_more_help)(void);

    int (*run)(Invocation *invocation);
} Command;

// Ends with NULL. Each file cli/commands/NAME.c defines `const Command NAME_command`.
extern const Command *const commands[];

// Sorts the words after the command's name into options and operands.
bool parse_invocation(const Command *command, char **words, Invocation *invocation);

void print_overview(void);
void print_help(const Command *command);
void print_options(const Option *options);

// Writes "strobo: " and a line to stderr, escaped for a terminal.
__attribute__((format(printf, 1, 2))) void say(const char *format, ...);

// The same as a recording's `tell_user`.
static inline void say_news(const char *news) {
    say("%s", news);
}

// A further line, aligned under the first.
__attribute__((format(printf, 1, 2))) void say_more(const char *format, ...);
