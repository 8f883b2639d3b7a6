// The single events that took longest, and how much of each had the GPU to itself.
#include "analysis/costs.h"
#include "analysis/events/cells.h"
#include "analysis/events/distribution.h"
#include "analysis/events/page.h"
#include "analysis/overlap.h"
#include "analysis/require.h"

enum {
    USUAL_ROWS = 50
};

static const Option options[] = {
    {.name = "percentile", .value = "A-B", .help = "only this range by duration, such as 95-100"},
    SIEVE_OPTIONS,
    {0},
};

static Distribution measure(Sieve *sieve) {
    Distribution distribution = {0};
    Scan scan = sieve_scan(sieve, EVENT_BIT(duration_ns));
    each_scanned (EventRow, event, sieve->selection->model, &scan) {
        if (sieve_passes(sieve, event)) {
            distribution_add(&distribution, event->duration_ns);
        }
    }
    distribution_finish(&distribution);
    return distribution;
}

static Cell percentile_cell(const Distribution *distribution, int64_t percent) {
    return integer_cell(duration_at_rank(distribution, (distribution->count * percent + 99) / 100));
}

// `ranks` count from 1, the shortest first.
static void add_distribution(Report *report, const Distribution *distribution, Range ranks) {
    static const Column columns[] = {
        {"count", "Events", UNIT_COUNT},
        {"total_ns", "Total", UNIT_DURATION},
        {"min_ns", "Shortest", UNIT_DURATION},
        {"median_ns", "Median", UNIT_DURATION},
        {"p90_ns", "p90", UNIT_DURATION},
        {"p99_ns", "p99", UNIT_DURATION},
        {"max_ns", "Longest", UNIT_DURATION},
        {"chosen", "Chosen", UNIT_COUNT},
        {"chosen_share", "Their share", UNIT_SHARE},
        {0},
    };
    int64_t chosen = total_of_shortest(distribution, ranks.last) -
                     total_of_shortest(distribution, ranks.first - 1);
    Table *table = report_add_table(
        report, &(Table){.key = "distribution", .columns = columns, .shape = SHAPE_RECORD});
    table_add(table, integer_cell(distribution->count), integer_cell(distribution->total_ns),
              percentile_cell(distribution, 0), percentile_cell(distribution, 50),
              percentile_cell(distribution, 90), percentile_cell(distribution, 99),
              percentile_cell(distribution, 100), integer_cell(ranks.last - ranks.first + 1),
              share_cell(chosen, distribution->total_ns));
}

static Span event_span(const EventRow *event) {
    return span_of(event->start_ns, event->duration_ns);
}

// The times in which one of the events ran along with other work, on any queue. What lies inside an
// event is part of it, so rivals are taken at the events' own level: passes, or else their draws.
static Coverage find_shared_time(const Sieve *sieve, const Events *events) {
    Coverage wanted = {0};
    Map listed = {0};
    Spans spans = {0};
    array_each (event, events) {
        array_add(&wanted.spans, event_span(event));
        array_add(&spans, event_span(event));
        map_put(&listed, (uint64_t)event->id, true);
    }
    coverage_finish(&wanted);

    Selection process = selection_during(
        sieve->selection, range_of(wanted.spans.items[0].start, array_last(&wanted.spans)->end));
    uint32_t kinds = sieve->split_frames.count ? WORK_KINDS : WORK_KINDS & ~KIND_BIT(EVENT_DRAW);
    Scan scan = selection_event_scan(&process, kinds, OUTERMOST_BITS | EVENT_BIT(id));
    each_scanned (EventRow, rival, process.model, &scan) {
        bool split =
            rival->kind == EVENT_PASS && map_get(&sieve->split_frames, frame_key(rival->frame));
        if (!split && coverage_within(&wanted, event_span(rival)) &&
            selection_has_event(&process, rival) && !map_get(&listed, (uint64_t)rival->id) &&
            !map_get(&listed, (uint64_t)rival->parent)) {
            array_add(&spans, event_span(rival));
        }
    }

    Coverage shared = covered_twice(&spans);
    array_free(&spans);
    map_free(&listed);
    coverage_free(&wanted);
    return shared;
}

static void add_events(const Question *question, Sieve *sieve, int64_t count, Range ranks) {
    static const Column columns[] = {
        EVENT_ROW_COLUMNS,
        {"exclusive_ns", "Not overlapped", UNIT_DURATION},
        {"percentile", "Percentile", UNIT_REAL},
        {0},
    };
    Report *report = question->report;
    Table *table = report_add_table(
        report, &(Table){.key = "events", .title = "Most expensive events", .columns = columns});
    table_hide(
        report, table,
        (const char *[]){"queue_name", "start_ns", "instances", "changed", "redundant", NULL});

    size_t longer = (size_t)(count - ranks.last);
    size_t chosen = (size_t)(ranks.last - ranks.first + 1);
    Page page = page_asked(question, LONGEST_FIRST, USUAL_ROWS);
    page.first += longer;
    page.beyond = longer + (page.beyond < chosen ? page.beyond : chosen);

    size_t total;
    Events events = read_page(sieve, page, &total);
    Coverage shared = events.count ? find_shared_time(sieve, &events) : (Coverage){0};
    Lookup attachments = lookup_by(question->model, AttachmentRow, state);
    array_each (event, &events) {
        int64_t rank = count - (int64_t)(page.first + table->row_count);
        table_add(table,
                  EVENT_ROW_CELLS(report, question->model, event, target_of(&attachments, event)),
                  integer_cell(event->duration_ns - coverage_within(&shared, event_span(event))),
                  share_cell(rank * 100, count));
    }
    table->omitted = chosen - events.count;

    lookup_free(&attachments);
    coverage_free(&shared);
    array_free(&events);
}

static void add_ranking(const Question *question, Sieve *sieve, Range percents) {
    Distribution distribution = measure(sieve);
    Range ranks = range_of(distribution.count * percents.first / 100 + 1,
                           distribution.count * percents.last / 100);
    add_distribution(question->report, &distribution, ranks);
    add_histogram(question->report, &distribution);
    add_events(question, sieve, distribution.count, ranks);
    distribution_free(&distribution);
}

static bool read_percents(const Question *question, Range *percents) {
    return argument_range(question->arguments, "percentile", percents, question->error) &&
           (percents->last <= 100 || fail(question->error, "--percentile goes up to 100."));
}

static bool check_kinds(const Question *question, uint32_t kinds) {
    if (kinds & ~WORK_KINDS) {
        error_set_cause(question->error,
                        "submits, command buffers and labels only hold other events.");
        return suggest(question->error, "List them with: events --kind label --sort duration");
    }
    return require_detail(question, kinds == KIND_BIT(EVENT_DRAW) ? DETAIL_DRAWS : DETAIL_PASSES);
}

static bool rank_events(const Question *question, Selection *selection) {
    if (argument_text(question->arguments, "time")) {
        selection_make_exact(selection, question);
    } else {
        selection_keep_for_pipelines(selection, question->report);
    }

    Sieve sieve;
    Range percents = range_of(0, 100);
    bool understood = sieve_make(&sieve, question, selection) &&
                      read_percents(question, &percents) && check_kinds(question, sieve.kinds);
    if (understood) {
        sieve.timed_only = true;
        sieve.kinds = sieve.kinds ? sieve.kinds : WORK_KINDS;
        bool of_passes =
            (sieve.kinds & KIND_BIT(EVENT_PASS)) && !(sieve.kinds & KIND_BIT(EVENT_DRAW));
        if (!of_passes && !sieve.target) {
            EventScope scope = selection_scope(selection);
            sieve.split_frames = frames_with_timed_draws(&scope);
        }
        add_ranking(question, &sieve, percents);
    }
    sieve_free(&sieve);
    return understood;
}

static bool answer(const Question *question) {
    return answer_about_selection(question, rank_events);
}

const View expensive_view = {
    .name = "expensive",
    .summary = "the events that took longest, with a histogram",
    .options = options,
    .answer = answer,
};
