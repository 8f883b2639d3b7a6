#include "analysis/view.h"
#include "base/escape.h"
#include "cli/command.h"
#include "cli/launcher.h"
#include "cli/log.h"

#include <errno.h>
#include <string.h>

static void say_after(const char *prefix, const char *format, va_list arguments) {
    Arena arena = {0};
    const char *line = escape_for_terminal(&arena, arena_format_list(&arena, format, arguments));
    log_line(line);
    fflush(stdout);
    fprintf(stderr, "%s%s\n", prefix, line);
    arena_free(&arena);
}

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say_after("strobo: ", format, arguments);
    va_end(arguments);
}

void say_more(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say_after("        ", format, arguments);
    va_end(arguments);
}

static const Command *find_command(const char *name) {
    for (const Command *const *command = commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0) {
            return *command;
        }
    }

    say("there is no command called '%s'.", name);
    if (STROBO_RECORDER_ONLY) {
        say_more("This build only records. Read its traces with Strobo on a workstation.");
    } else if (find_view(name, &(Error){0})) {
        say_more("It is a view: strobo report FILE %s", name);
    }
    say_more("See the list with: strobo --help");
    return NULL;
}

static int run(const Command *command, char **words) {
    Invocation invocation = {0};
    int status = STATUS_BAD_INPUT;
    bool parsed = parse_invocation(command, words, &invocation);
    if (command->runs_program) {
        start_unattended_log(&invocation, command, words);
    }

    if (argument_text(&invocation.arguments, "help")) {
        print_help(command);
        invocation.error = (Error){0};
        status = STATUS_DONE;
    } else if (parsed) {
        status = command->run(&invocation);
    }

    if (*invocation.error.cause) {
        say("%s", invocation.error.cause);
    }
    if (*invocation.error.cure) {
        say_more("%s", invocation.error.cure);
    }
    array_free(&invocation.arguments);
    arena_free(&invocation.arena);
    return status;
}

static int dispatch(char **words) {
    const char *first = words[0];
    bool wants_help = !strcmp(first, "--help") || !strcmp(first, "-h") || !strcmp(first, "help");

    if (strcmp(first, "--version") == 0) {
        puts("strobo " STROBO_VERSION);
        return STATUS_DONE;
    }
    if (wants_help && !words[1]) {
        print_overview();
        return STATUS_DONE;
    }

    const Command *command = find_command(words[wants_help]);
    if (!command) {
        return STATUS_BAD_INPUT;
    }
    return run(command, wants_help ? (char *[]){"--help", NULL} : words + 1);
}

int main(int count, char **words) {
    if (count < 2) {
        say("name a command, as in: strobo record -- ./game");
        say_more("See the list with: strobo --help");
        return STATUS_BAD_INPUT;
    }

    int status = dispatch(words + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        say("cannot write the output: %s.", strerror(errno));
        return STATUS_BAD_INPUT;
    }
    return status;
}
