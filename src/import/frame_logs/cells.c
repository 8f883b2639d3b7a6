// The values in a sheet's current row.
#include "import/decimal.h"
#include "import/frame_logs/sheet.h"

#include <strings.h>

enum {
    MAX_NUMBER_LENGTH = 64
};

const char *sheet_text(const Sheet *sheet, int column) {
    static const char *const absent[] = {"",     "NA",  "N/A",  "#N/A", "NaN",
                                         "-NaN", "inf", "null", "-"};
    const char *text = column == NO_COLUMN ? "" : sheet->cells.items[column];
    for (size_t index = 0; index < COUNT_OF(absent); index++) {
        if (strcasecmp(text, absent[index]) == 0) {
            return NULL;
        }
    }
    return text;
}

void sheet_reject(Sheet *sheet, int column, const char *fault) {
    Import *import = sheet->import;
    if (!sheet->failed) {
        error_set_cause(import->error, "%s: line %zu: %s is '%.60s', which %s.", import->name,
                        sheet->line_number, sheet->header.items[column], sheet->cells.items[column],
                        fault);
        error_set_cure(import->error, "Mend that cell, or use the log as its tool wrote it.");
    }
    sheet->failed = true;
}

// The last point or comma, unless it comes twice and so groups thousands. NULL if there is none.
static const char *find_decimal_mark(const char *text) {
    const char *mark = NULL;
    for (const char *next = text; (next = strpbrk(next, ".,")); next++) {
        mark = next;
    }
    return mark && strchr(text, *mark) == mark ? mark : NULL;
}

// Spells a number with a point and no grouping. False if a group does not have three digits.
static bool respell(const char *text, const char *mark, char *plain) {
    for (const char *next = text; *next; next++) {
        if (next == mark) {
            *plain++ = '.';
        } else if (!strchr(".,' ", *next)) {
            *plain++ = *next;
        } else if (strspn(next + 1, "0123456789") != 3) {
            return false;
        }
    }
    *plain = '\0';
    return true;
}

int64_t sheet_number(Sheet *sheet, int column, int shift) {
    const char *text = sheet_text(sheet, column);
    if (!text) {
        return MISSING;
    }

    const char *mark = find_decimal_mark(text);
    char plain[MAX_NUMBER_LENGTH];
    int64_t number;
    if (strlen(text) >= sizeof plain || !respell(text, mark, plain) ||
        !parse_decimal(plain, shift, &number)) {
        sheet_reject(sheet, column, "is not a number, or is too large");
        return MISSING;
    }

    if (mark && sheet->decimal_mark && *mark != sheet->decimal_mark) {
        sheet_reject(sheet, column,
                     "is ambiguous, since earlier numbers have another decimal mark");
        return MISSING;
    }
    if (mark) {
        sheet->decimal_mark = *mark;
    }
    return number;
}

int64_t sheet_duration(Sheet *sheet, int column, int shift) {
    int64_t duration = sheet_number(sheet, column, shift);
    if (duration != MISSING && duration < 0) {
        sheet_reject(sheet, column, "is below zero");
        return MISSING;
    }
    return duration;
}
