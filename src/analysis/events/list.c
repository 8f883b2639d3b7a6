// The events themselves, a page at a time.
#include "analysis/events/cells.h"
#include "analysis/events/page.h"

enum {
    USUAL_ROWS = 1000,
    SURELY_COUNTED = 10000,
    FIRST_STEP = 4096, // as a fraction of the time asked for
};

static const Option options[] = {
    SIEVE_OPTIONS,
    {.name = "sort", .value = "start|duration", .help = "the order; by start unless told"},
    {0},
};

// The earliest events of a long stretch are found in its beginning, so the rest need not be read.
// True if that shortened the selection.
static bool shorten(Selection *selection, Sieve *sieve, Page page) {
    Range whole = selection->times;
    if (!whole.limited || page.order != EARLIEST_FIRST) {
        return false;
    }

    int64_t length = whole.last - whole.first;
    for (int64_t step = length / FIRST_STEP + 1; step < length / 4; step *= 4) {
        selection->times.last = whole.first + step;
        size_t count = count_events(sieve);
        if (count > SURELY_COUNTED && count > page.beyond) {
            return true;
        }
    }
    selection->times = whole;
    return false;
}

static void add_events(const Question *question, Sieve *sieve, Page page) {
    static const Column columns[] = {EVENT_ROW_COLUMNS, {0}};
    Report *report = question->report;
    Table *table = report_add_table(report, &(Table){.key = "events", .columns = columns});
    table_hide(report, table, (const char *[]){"changed", "redundant", NULL});

    size_t total;
    Events events = read_page(sieve, page, &total);
    Lookup attachments = lookup_by(question->model, AttachmentRow, state);
    array_each (event, &events) {
        table_add(table,
                  EVENT_ROW_CELLS(report, question->model, event, target_of(&attachments, event)));
    }
    table->omitted = total - events.count;
    lookup_free(&attachments);
    array_free(&events);
}

static bool list_events(const Question *question, Selection *selection) {
    selection_make_exact(selection, question);

    Sieve sieve;
    int order = EARLIEST_FIRST;
    bool understood =
        sieve_make(&sieve, question, selection) &&
        argument_choice(question->arguments, "sort", "start|duration", &order, question->error);
    if (understood) {
        Page page = page_asked(question, (EventOrder)order, USUAL_ROWS);
        if (shorten(selection, &sieve, page)) {
            report_note(question->report, "This time holds more events than were counted.");
        }
        add_events(question, &sieve, page);
    }
    sieve_free(&sieve);
    return understood;
}

static bool answer(const Question *question) {
    return answer_about_selection(question, list_events);
}

const View events_view = {
    .name = "events",
    .summary = "the GPU's events, one by one",
    .options = options,
    .answer = answer,
};
