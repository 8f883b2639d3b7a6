#include "doctor/doctor.h"

#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PATIENCE_SECONDS = 30,
    FIELD_COUNT = 5
};

// In an examination's process: where its findings go, as fields that each end with a zero byte.
static FILE *findings;

void finding(const char *subject, const char *ability, bool present, const char *detail,
             const char *advice) {
    const char *fields[FIELD_COUNT] = {subject, ability, present ? "yes" : "no", detail,
                                       present ? NULL : advice};
    for (size_t index = 0; index < FIELD_COUNT; index++) {
        fprintf(findings, "%s%c", fields[index] ? fields[index] : "", '\0');
    }
    fflush(findings);
}

static void read_findings(Report *report, Table *table, FILE *input) {
    Cell cells[FIELD_COUNT];
    char *field = NULL;
    size_t room = 0;

    for (size_t index = 0; getdelim(&field, &room, '\0', input) > 0; index++) {
        cells[index % FIELD_COUNT] =
            text_cell(*field ? arena_format(&report->arena, "%s", field) : NULL);
        if (index % FIELD_COUNT == FIELD_COUNT - 1) {
            table_add_cells(table, cells, FIELD_COUNT);
        }
    }
    free(field);
}

static bool examine_apart(Report *report, Table *table, void (*examine)(void)) {
    // Not in /tmp, which a container may keep read-only.
    FILE *file = fdopen(memfd_create("findings", MFD_CLOEXEC), "w+");
    fflush(NULL);
    pid_t child = file ? fork() : -1;
    if (child == 0) {
        findings = file;
        dup2(STDERR_FILENO, STDOUT_FILENO);
        alarm(PATIENCE_SECONDS);
        examine();
        _exit(0);
    }

    int status = -1;
    if (child > 0) {
        waitpid(child, &status, 0);
        rewind(file);
        read_findings(report, table, file);
    }
    if (file) {
        fclose(file);
    }
    return status == 0;
}

void examine_machine(Report *report) {
    static const Column columns[] = {
        {"subject", "Of", UNIT_TEXT},       {"ability", "Ability", UNIT_TEXT},
        {"present", "Here", UNIT_TEXT},     {"detail", "Detail", UNIT_TEXT},
        {"advice", "To get it", UNIT_TEXT}, {0},
    };

    Table *table = report_add_table(report, &(Table){.key = "checks", .columns = columns});
    for (const Examination *const *each = examinations; *each; each++) {
        if (!examine_apart(report, table, (*each)->examine)) {
            report_note(report, "The check of %s crashed or hung. A driver may be broken.",
                        (*each)->name);
        }
    }
}
