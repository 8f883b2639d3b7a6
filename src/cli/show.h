// What the commands that read a trace and print tables have in common.
#pragma once

#include "analysis/view.h"
#include "cli/command.h"

typedef enum {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_CSV
} Format;

#define FORMAT_CHOICES "text|json|csv"
#define FORMAT_OPTION \
    { .name = "format", .value = FORMAT_CHOICES, .help = "how to print; text by default" }

bool choose_format(Invocation *invocation, Format *format);

// Opens a file that the user named. NULL, with the invocation's error set, if it is unreadable.
Model *open_input(Invocation *invocation, const char *path);

// Warns if the file turned out to be cut or damaged, and closes it.
void close_input(Model *model);

void print_report(const Report *report, Format format);

// Prints a view of the file that the first operand names, and returns the exit status.
int show_view(Invocation *invocation, const View *view, Format format);
