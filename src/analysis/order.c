// A view cuts its list in its own order. So it is asked again for a much longer list, and the same
// number of rows is taken from that once it is sorted.
#include "analysis/order.h"

#include "base/units.h"

#define MOST_SORTED 250000
#define AS_TEXT(number) #number
#define TEXT_OF(number) AS_TEXT(number)

typedef struct {
    const Table *table;
    size_t column;
    bool descending;
} Order;

static double number_of(Cell cell) {
    return cell.type == CELL_REAL ? cell.real : (double)cell.integer;
}

static int compare_cells(Cell left, Cell right) {
    if (left.type == CELL_TEXT && right.type == CELL_TEXT) {
        return strverscmp(left.text, right.text);
    }
    if (left.type == CELL_TEXT || right.type == CELL_TEXT) {
        return ORDER(left.type, right.type);
    }
    return ORDER(number_of(left), number_of(right));
}

// What is missing comes last either way, and equals keep the view's order.
static int compare_rows(const void *first, const void *second, void *context) {
    const Order *order = context;
    size_t places[] = {*(const size_t *)first, *(const size_t *)second};
    Cell left = table_row(order->table, places[0])[order->column];
    Cell right = table_row(order->table, places[1])[order->column];

    int result = left.type == CELL_NULL || right.type == CELL_NULL
                     ? (left.type == CELL_NULL) - (right.type == CELL_NULL)
                     : compare_cells(left, right) * (order->descending ? -1 : 1);
    return result ? result : ORDER(places[0], places[1]);
}

// Replaces the page's rows with as many of the whole, in order, from the place `first`.
static void fill_page(Table *page, Order order, size_t first) {
    const Table *whole = order.table;
    size_t *places = allocate(whole->row_count, sizeof *places);
    for (size_t place = 0; place < whole->row_count; place++) {
        places[place] = place;
    }
    qsort_r(places, whole->row_count, sizeof *places, compare_rows, &order);

    Table sorted = {.column_count = page->column_count};
    for (size_t at = first; at < whole->row_count && sorted.row_count < page->row_count; at++) {
        table_add_cells(&sorted, table_row(whole, places[at]), whole->column_count);
    }
    free(places);
    array_free(&page->cells);
    page->cells = sorted.cells;
    page->row_count = sorted.row_count;
}

// Among the report's tables from the place `first` on.
static Table *find_table(const Report *report, size_t first, const char *key) {
    for (size_t place = first; place < report->tables.count; place++) {
        if (strcmp(report->tables.items[place]->key, key) == 0) {
            return report->tables.items[place];
        }
    }
    return NULL;
}

// The second answer goes into the same report, whose arena then holds its texts.
static bool sort_whole(const View *view, const Question *question, Table *page, Order order) {
    Arguments arguments = {0};
    array_each (argument, question->arguments) {
        array_add(&arguments, *argument);
    }
    array_add(&arguments, (Argument){"limit", TEXT_OF(MOST_SORTED)});

    Question for_all = *question;
    for_all.arguments = &arguments;
    for_all.limit = MOST_SORTED;
    for_all.offset = 0;

    Report *report = question->report;
    size_t table_count = report->tables.count;
    size_t note_count = report->notes.count;
    bool answered = view->answer(&for_all);
    report->notes.count = note_count;

    order.table = answered ? find_table(report, table_count, page->key) : NULL;
    if (order.table) {
        fill_page(page, order, (size_t)question->offset);
    }
    if (order.table && order.table->omitted) {
        report_note(report, "Only the first %s rows were sorted. Narrow the list to sort them all.",
                    format_count((int64_t)order.table->row_count).text);
    }

    for (; report->tables.count > table_count; report->tables.count--) {
        array_free(&(*array_last(&report->tables))->cells);
    }
    array_free(&arguments);
    return answered;
}

static bool order_list(const View *view, const Question *question, char *text) {
    const char *key = strsep(&text, ":");
    Table *page = find_table(question->report, 0, key);
    Order order = {.table = page, .descending = text && *text == '-'};
    while (page && text && order.column < page->column_count &&
           strcmp(page->columns[order.column].key, text + order.descending) != 0) {
        order.column++;
    }
    if (!page || !text || order.column == page->column_count) {
        error_set_cause(question->error, "--order names no table and column of the %s view.",
                        view->name);
        return suggest(question->error, "Give the keys that --format json shows, with a minus for "
                                        "the largest first, as in events:-duration_ns.");
    }

    if (page->omitted) {
        return sort_whole(view, question, page, order);
    }
    fill_page(page, order, 0);
    return true;
}

bool order_lists(const View *view, const Question *question) {
    const char *option = argument_text(question->arguments, "order");
    char *rest = option ? arena_copy(&question->report->arena, option, strlen(option)) : NULL;
    bool ordered = true;
    while (ordered && rest) {
        ordered = order_list(view, question, strsep(&rest, ","));
    }
    return ordered;
}
