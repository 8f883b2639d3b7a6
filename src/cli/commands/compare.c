#include "analysis/compare/compare.h"
#include "analysis/memory/snapshots.h"
#include "cli/show.h"
#include "render/markdown.h"

#include <dirent.h>

#define FORMATS FORMAT_CHOICES "|markdown"
#define DIVIDER "vs"

enum {
    FORMAT_MARKDOWN = FORMAT_CSV + 1
};

typedef Array(Model *) Models;

static bool open_run(Invocation *invocation, const char *path, Models *models) {
    Model *model = open_input(invocation, path);
    if (model) {
        array_add(models, model);
    }
    return model;
}

static int may_be_run(const struct dirent *entry) {
    const char *ending = strrchr(entry->d_name, '.');
    return *entry->d_name != '.' && entry->d_type != DT_DIR &&
           !(ending && strcmp(ending, SNAPSHOTS_ENDING) == 0);
}

// A directory stands for the files in it.
static bool open_runs(Invocation *invocation, const char *path, Models *models) {
    struct dirent **entries;
    int count = scandir(path, &entries, may_be_run, versionsort);
    if (count < 0) {
        return open_run(invocation, path, models);
    }

    bool opened = count || fail(&invocation->error, "%s holds no runs.", path);
    const char *slash = path[strlen(path) - 1] == '/' ? "" : "/";
    for (int index = 0; index < count; index++) {
        char *file =
            arena_format(&invocation->arena, "%s%s%s", path, slash, entries[index]->d_name);
        opened = opened && open_run(invocation, file, models);
        free(entries[index]);
    }
    free(entries);
    return opened;
}

static bool open_sides(Invocation *invocation, Models *base, Models *new) {
    char **operands = invocation->operands;
    if (invocation->operand_count == 2) {
        return open_runs(invocation, operands[0], base) && open_runs(invocation, operands[1], new);
    }

    size_t divider = 1;
    while (operands[divider + 1] && strcmp(operands[divider], DIVIDER) != 0) {
        divider++;
    }
    if (!operands[divider + 1]) {
        error_set_cause(&invocation->error, "compare cannot tell where the new side begins.");
        return suggest(&invocation->error, "Put '" DIVIDER "' between the sides, as in: "
                                           "strobo compare a1 a2 " DIVIDER " b1 b2");
    }

    bool opened = true;
    for (size_t index = 0; opened && operands[index]; index++) {
        opened = index == divider ||
                 open_runs(invocation, operands[index], index < divider ? base : new);
    }
    return opened;
}

static int compare(Invocation *invocation, const Models *base, const Models *new, int format) {
    static const Status statuses[] = {
        [VERDICT_FAILED] = STATUS_GATE_TRIPPED, [VERDICT_UNDECIDED] = STATUS_TOO_LITTLE_DATA};
    Comparison comparison = {.base = {base->items, base->count},
                             .new = {new->items, new->count},
                             .arguments = &invocation->arguments};
    Report report = {0};
    Verdict verdict;

    bool compared = compare_runs(&comparison, &report, &verdict, &invocation->error);
    if (compared && format == FORMAT_MARKDOWN) {
        render_markdown(stdout, &report);
    } else if (compared) {
        print_report(&report, (Format)format);
    }
    report_free(&report);
    return compared ? statuses[verdict] : STATUS_BAD_INPUT;
}

static void close_all(Models *models) {
    array_each (model, models) {
        close_input(*model);
    }
    array_free(models);
}

static int run(Invocation *invocation) {
    int format = FORMAT_TEXT;
    Models base = {0};
    Models new = {0};
    bool ready =
        argument_choice(&invocation->arguments, "format", FORMATS, &format, &invocation->error) &&
        open_sides(invocation, &base, &new);

    int status = ready ? compare(invocation, &base, &new, format) : STATUS_BAD_INPUT;
    close_all(&base);
    close_all(&new);
    return status;
}

static void print_sides(void) {
    puts("\nSeveral runs a side tell a change from the noise between runs. Name two directories, "
         "or\n"
         "put '" DIVIDER "' between the sides: strobo compare base-*.strobo " DIVIDER
         " new-*.strobo");
}

const Command compare_command = {
    .name = "compare",
    .operands = "BASE NEW",
    .least_operands = 2,
    .most_operands = SIZE_MAX,
    .summary = "show what got slower, faster or larger between runs",
    .example = "strobo compare base.strobo new.strobo --fail-above 5%",
    .options =
        (const Option[]){
            COMPARE_OPTIONS,
            {.name = "format", .value = FORMATS, .help = "how to print; text by default"},
            {0}},
    .print_more_help = print_sides,
    .run = run,
};
