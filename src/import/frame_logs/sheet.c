#include "import/frame_logs/sheet.h"

#include <ctype.h>

enum {
    MAX_LINE_LENGTH = 1 << 20,
    MAX_PREAMBLE_LINES = 100,
};

static bool ends_line(char character) {
    return character == '\n' || character == '\r';
}

// Moves unread bytes to the line, up to and without its end.
static void extend_line(Sheet *sheet) {
    Block *unread = &sheet->unread;
    size_t skipped = sheet->after_return && *unread->bytes == '\n';
    size_t end = skipped;
    while (end < unread->size && !ends_line(unread->bytes[end])) {
        end++;
    }

    array_reserve(&sheet->line, sheet->line.count + end + 1);
    memcpy(sheet->line.items + sheet->line.count, unread->bytes + skipped, end - skipped);
    sheet->line.count += end - skipped;
    sheet->line.items[sheet->line.count] = '\0';

    sheet->line_ended = end < unread->size;
    sheet->after_return = sheet->line_ended && unread->bytes[end] == '\r';
    unread->bytes += end + sheet->line_ended;
    unread->size -= end + sheet->line_ended;
}

static bool read_line(Sheet *sheet) {
    Import *import = sheet->import;
    sheet->line.count = 0;
    sheet->line_ended = false;
    sheet->line_number++;

    while (!sheet->line_ended && !sheet->failed) {
        sheet->unread = sheet->unread.size ? sheet->unread : source_next(import->source);
        if (sheet->unread.size == 0) {
            return sheet->line.count > 0;
        }

        extend_line(sheet);
        if (sheet->line.count > MAX_LINE_LENGTH) {
            error_set_cause(import->error, "%s: line %zu is longer than 1 MiB, which is the limit.",
                            import->name, sheet->line_number);
            sheet->failed = true;
        }
    }
    return !sheet->failed;
}

static char *trim(char *start, char *end) {
    while (end > start && isspace((unsigned char)end[-1])) {
        end--;
    }
    *end = '\0';
    return start + strspn(start, " \t");
}

// Unquotes a field in place. Returns where the next one starts, or NULL after the last.
static char *take_field(char *text, char separator, Fields *fields) {
    char *start = text + strspn(text, " ");
    char *end = start;
    bool quoted = *start == '"';

    char *next = start + quoted;
    for (; *next && (quoted || *next != separator); next++) {
        if (quoted && *next == '"' && next[1] != '"') {
            quoted = false;
        } else {
            next += quoted && *next == '"';
            *end++ = *next;
        }
    }

    char *following = *next ? next + 1 : NULL;
    array_add(fields, trim(start, end));
    return following;
}

static void split(char *line, char separator, Fields *fields) {
    fields->count = 0;
    while (line) {
        line = take_field(line, separator, fields);
    }
}

static size_t count_filled(const Fields *fields) {
    size_t count = fields->count;
    while (count && !*fields->items[count - 1]) {
        count--;
    }
    return count;
}

static char *copy_line(Sheet *sheet, const char *line) {
    return arena_copy(&sheet->arena, line, strlen(line));
}

bool sheet_open(Sheet *sheet, Import *import, bool (*is_header)(const Sheet *)) {
    *sheet = (Sheet){.import = import};
    bool is_text = true;
    while (is_text && sheet->preamble.count < MAX_PREAMBLE_LINES && read_line(sheet)) {
        is_text = strlen(sheet->line.items) == sheet->line.count;
        for (const char *separator = ",;\t|"; *separator; separator++) {
            sheet->separator = *separator;
            split(copy_line(sheet, sheet->line.items), *separator, &sheet->header);
            sheet->header.count = count_filled(&sheet->header);
            if (is_header(sheet)) {
                return true;
            }
        }
        array_add(&sheet->preamble, copy_line(sheet, sheet->line.items));
    }
    return false;
}

void sheet_close(Sheet *sheet) {
    array_free(&sheet->line);
    array_free(&sheet->preamble);
    array_free(&sheet->header);
    array_free(&sheet->cells);
    arena_free(&sheet->arena);
}

static const char *skip_punctuation(const char *text) {
    return text + strspn(text, " _-.");
}

// `name` ends at a bar, if it has one.
static bool is_name(const char *text, const char *name) {
    for (;; text++, name++) {
        text = skip_punctuation(text);
        name = skip_punctuation(name);
        if (!*name || *name == '|') {
            return !*text;
        }
        if (tolower((unsigned char)*text) != tolower((unsigned char)*name)) {
            return false;
        }
    }
}

static int find_field(const Fields *fields, const char *name) {
    for (size_t index = 0; index < fields->count; index++) {
        if (is_name(fields->items[index], name)) {
            return (int)index;
        }
    }
    return NO_COLUMN;
}

int sheet_column(const Sheet *sheet, const char *names) {
    int column = find_field(&sheet->header, names);
    for (const char *bar = names; column == NO_COLUMN && (bar = strchr(bar, '|'));) {
        column = find_field(&sheet->header, ++bar);
    }
    return column;
}

const char *sheet_fact(Sheet *sheet, const char *name) {
    Fields fields = {0};
    const char *value = NULL;
    int column = NO_COLUMN;

    array_each (line, &sheet->preamble) {
        split(copy_line(sheet, *line), sheet->separator, &fields);
        if (column == NO_COLUMN) {
            column = find_field(&fields, name);
        } else if (count_filled(&fields)) {
            value = (size_t)column < fields.count ? fields.items[column] : NULL;
            break;
        }
    }
    array_free(&fields);
    return value && *value ? value : NULL;
}

static bool check_width(Sheet *sheet) {
    size_t wanted = sheet->header.count;
    if (sheet->cells.count >= wanted && count_filled(&sheet->cells) <= wanted) {
        return true;
    }

    sheet->cut = !sheet->line_ended && sheet->cells.count < wanted;
    sheet->failed = !sheet->cut;
    if (sheet->failed) {
        Import *import = sheet->import;
        error_set_cause(import->error, "%s: line %zu has %zu cells, but the header has %zu.",
                        import->name, sheet->line_number, sheet->cells.count, wanted);
        error_set_cure(import->error, "Mend or remove that line.");
    }
    return false;
}

// A line without a digit is blank, a rule, the units or the header again.
bool sheet_next_row(Sheet *sheet) {
    while (read_line(sheet)) {
        if (strpbrk(sheet->line.items, "0123456789")) {
            split(sheet->line.items, sheet->separator, &sheet->cells);
            bool whole = check_width(sheet);
            sheet->row_count += whole;
            return whole;
        }
    }
    return false;
}
