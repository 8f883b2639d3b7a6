#include "analysis/view.h"
#include "cli/command.h"

static const Option help_option[] = {{.name = "help", .letter = 'h'}, {0}};

static const Option *find_by_letter(const Option *options, char letter) {
    for (const Option *option = options; option && option->name; option++) {
        if (option->letter == letter) {
            return option;
        }
    }
    return NULL;
}

static const Option *find_by_name(const Command *command, const char *name) {
    const Option *option = find_option(command->options, name);
    option = option ? option : find_option(help_option, name);

    if (!STROBO_RECORDER_ONLY && command->takes_view_options) {
        option = option ? option : find_option(view_options, name);
        for (const View *const *view = views; *view && !option; view++) {
            option = find_option((*view)->options, name);
        }
    }
    return option;
}

// Finds the option that a word names, and any value that is part of the word.
static const Option *identify(const Command *command, Arena *arena, const char *word,
                              const char **value) {
    if (word[1] != '-') {
        const Option *option = find_by_letter(command->options, word[1]);
        *value = word[2] ? word + 2 : NULL;
        return option ? option : find_by_letter(help_option, word[1]);
    }

    size_t length = strcspn(word, "=");
    *value = word[length] ? word + length + 1 : NULL;
    return find_by_name(command, arena_copy(arena, word + 2, length - 2));
}

// Returns how many words the option took, or 0.
static size_t take_option(const Command *command, char **words, Invocation *invocation) {
    Error *error = &invocation->error;
    const char *value;
    const Option *option = identify(command, &invocation->arena, words[0], &value);
    if (!option) {
        return fail(error, "%s has no option %s.", command->name, words[0]);
    }
    if (value && !option->value) {
        return fail(error, "--%s takes no value.", option->name);
    }

    bool takes_next = option->value && !value && !option->value_is_optional;
    if (takes_next && (!words[1] || strcmp(words[1], "--") == 0)) {
        return fail(error, "%s needs a value: %s.", words[0], option->value);
    }
    value = takes_next ? words[1] : value;
    array_add(&invocation->arguments, (Argument){option->name, value ? value : ""});
    return takes_next ? 2 : 1;
}

// SQL may start with a comment, which no option resembles.
static bool is_option(const char *word) {
    return word[0] == '-' && word[1] && strncmp(word, "-- ", 3) != 0;
}

static bool sort_words(const Command *command, char **words, Invocation *invocation) {
    bool options_ended = false;
    while (*words) {
        size_t taken = 1;
        if (!options_ended && strcmp(*words, "--") == 0) {
            options_ended = true;
        } else if (!options_ended && is_option(*words)) {
            taken = take_option(command, words, invocation);
        } else {
            invocation->operands[invocation->operand_count++] = *words;
            options_ended |= command->runs_program;
        }

        if (!taken) {
            return false;
        }
        words += taken;
    }

    if (invocation->operand_count < command->least_operands) {
        return fail(&invocation->error, "%s needs %s.", command->name, command->operands);
    }
    return invocation->operand_count <= command->most_operands ||
           fail(&invocation->error, "%s does not expect '%s'.", command->name,
                invocation->operands[command->most_operands]);
}

bool parse_invocation(const Command *command, char **words, Invocation *invocation) {
    size_t count = 0;
    while (words[count]) {
        count++;
    }
    invocation->operands = arena_new(&invocation->arena, char *, count + 1);

    return sort_words(command, words, invocation) ||
           suggest(&invocation->error, "For example: %s   (more in: strobo %s --help)",
                   command->example, command->name);
}
