// Completion for shells. Each shell's script only asks `strobo complete SHELL -- WORD...` what
// may follow, so the answers come from the definitions that --help is made from.
#include "analysis/view.h"
#include "base/parse.h"
#include "cli/command.h"

#include <ctype.h>
#include <stdio.h>

#define SHELLS "bash|zsh|fish"

// When there is no answer, each falls back on file names.
static const char *const scripts[] = {
    "_strobo() {\n"
    "    local words\n"
    "    words=$(\"$1\" complete bash -- \"${COMP_WORDS[@]:1:COMP_CWORD-1}\" \"$2\")\n"
    "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n"
    "}\n"
    "complete -o default -F _strobo strobo\n",

    "#compdef strobo\n"
    "local answer=$($words[1] complete zsh -- \"${(@)words[2,CURRENT]}\")\n"
    "compadd -- ${(f)answer} || _files\n",

    "function __strobo_answers\n"
    "    set -l words (commandline -opc)\n"
    "    set -l current (commandline -ct)\n"
    "    $words[1] complete fish -- $words[2..] \"$current\"\n"
    "end\n"
    "complete -c strobo -a '(__strobo_answers)'\n"
    "complete -c strobo -n 'count (__strobo_answers) >/dev/null' -f\n",
};

typedef Array(const Option *) Options;

static void add_options(Options *list, const Option *options) {
    for (const Option *option = options; option && option->name; option++) {
        array_add(list, option);
    }
}

static Options options_of(const Command *command) {
    static const Option help[] = {{.name = "help"}, {0}};
    Options list = {0};
    add_options(&list, command->options);
    add_options(&list, help);
    if (command->takes_view_options) {
        // Views differ in the choices of --group, so that of the command's own name comes first.
        const View *own = find_view(command->name, &(Error){0});
        add_options(&list, own ? own->options : NULL);
        add_options(&list, view_options);
        for (const View *const *view = views; *view; view++) {
            add_options(&list, (*view)->options);
        }
    }
    return list;
}

// The option that a word names, if the next word is its value.
static const Option *find_waiting(const Options *options, const char *word) {
    array_each (each, options) {
        const Option *option = *each;
        bool by_name = strncmp(word, "--", 2) == 0 && strcmp(word + 2, option->name) == 0;
        bool by_letter = option->letter && strcmp(word, (char[]){'-', option->letter, 0}) == 0;
        if ((by_name || by_letter) && option->value && !option->value_is_optional) {
            return option;
        }
    }
    return NULL;
}

// Choices are spelled as in "text|json", up to a space, and anything else in capitals.
static void print_choices(const char *value) {
    if (islower((unsigned char)*value)) {
        for (; *value && *value != ' '; value++) {
            putchar(*value == '|' ? '\n' : *value);
        }
        putchar('\n');
    }
}

static void print_operands(const Command *command, size_t given) {
    if (given == 0) {
        print_choices(command->operands);
    }
    if (given == 1 && strstr(command->operands, "VIEW")) {
        for (const View *const *view = views; *view; view++) {
            puts((*view)->name);
        }
    }
}

// `words` follow the command's name, and the last is the one being typed.
static void answer_within(const Command *command, char **words) {
    Options options = options_of(command);
    const Option *waiting = NULL;
    size_t operands = 0;
    bool options_ended = false;

    for (; words[1]; words++) {
        operands += !waiting && **words != '-';
        options_ended |= strcmp(*words, "--") == 0 || (command->runs_program && operands);
        waiting = waiting || options_ended ? NULL : find_waiting(&options, *words);
    }

    if (waiting) {
        print_choices(waiting->value);
    } else if (**words == '-' && !options_ended) {
        array_each (option, &options) {
            printf("--%s\n", (*option)->name);
        }
    } else {
        print_operands(command, operands);
    }
    array_free(&options);
}

static void answer(char **words) {
    for (const Command *const *command = commands; *command; command++) {
        if (!words[1]) {
            puts((*command)->name);
        } else if (strcmp(words[0], (*command)->name) == 0) {
            answer_within(*command, words + 1);
        }
    }
}

static int run(Invocation *invocation) {
    int shell = 0;
    if (!parse_choice(invocation->operands[0], SHELLS, &shell)) {
        error_set_cause(&invocation->error, "complete takes one of " SHELLS ", not '%s'.",
                        invocation->operands[0]);
        return STATUS_BAD_INPUT;
    }

    if (invocation->operand_count == 1) {
        fputs(scripts[shell], stdout);
    } else {
        answer(invocation->operands + 1);
    }
    return STATUS_DONE;
}

const Command complete_command = {
    .name = "complete",
    .operands = SHELLS,
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "print the script that makes a shell complete strobo's commands",
    .example = "source <(strobo complete bash)",
    .run = run,
};
