// A first scan counts the events and keeps an even sample of their sort keys. The sample brackets
// the page, and a second scan keeps the keys in that bracket and counts those before it. Only the
// page's own events are then read whole.
#include "analysis/events/page.h"

enum {
    MOST_SAMPLES = 1 << 16,
    FIRST_MARGIN = 256, // samples on either side of the page; it grows if that proves too few
    NEAR_IDS = 1 << 14, // ids closer than this are read in one scan
};

typedef struct {
    int64_t key;
    Id id;
} Rank;

typedef Array(Rank) Ranks;

typedef struct {
    Ranks ranks;
    size_t stride;
    size_t total;
} Sample;

Page page_asked(const Question *question, EventOrder order, int64_t usual) {
    int64_t limit = limit_or(question, usual);
    return (Page){order, (size_t)question->offset, (size_t)(limit ? limit : INT64_MAX)};
}

static Rank rank_of(const EventRow *event, EventOrder order) {
    int64_t value = order == EARLIEST_FIRST ? event->start_ns : event->duration_ns;
    return (Rank){value == MISSING          ? INT64_MAX
                  : order == EARLIEST_FIRST ? value
                                            : -value,
                  event->id};
}

static int by_rank(const void *left, const void *right) {
    const Rank *one = left;
    const Rank *other = right;
    return one->key != other->key ? ORDER(one->key, other->key) : ORDER(one->id, other->id);
}

static Scan key_scan(const Sieve *sieve, EventOrder order) {
    return sieve_scan(sieve, EVENT_BIT(id) | (order == EARLIEST_FIRST ? EVENT_BIT(start_ns)
                                                                      : EVENT_BIT(duration_ns)));
}

// The stride grows by three, since programs tend to repeat their work in powers of two.
static void thin_out(Sample *sample) {
    size_t kept = 0;
    for (size_t index = 0; index < sample->ranks.count; index += 3) {
        sample->ranks.items[kept++] = sample->ranks.items[index];
    }
    sample->ranks.count = kept;
    sample->stride *= 3;
}

static Sample take_sample(Sieve *sieve, EventOrder order) {
    Sample sample = {.stride = 1};
    Scan scan = key_scan(sieve, order);
    each_scanned (EventRow, event, sieve->selection->model, &scan) {
        if (!sieve_passes(sieve, event)) {
            continue;
        }
        if (sample.total++ == sample.ranks.count * sample.stride) {
            array_add(&sample.ranks, rank_of(event, order));
        }
        if (sample.ranks.count == MOST_SAMPLES) {
            thin_out(&sample);
        }
    }
    array_sort(&sample.ranks, by_rank);
    return sample;
}

// Fills `ranks` with a sorted stretch of the list around the page, and returns its first's place.
static size_t bracket(Sieve *sieve, const Sample *sample, Page page, size_t margin, Ranks *ranks) {
    size_t from = page.first / sample->stride;
    size_t to = page.beyond / sample->stride + margin;
    Rank low = from > margin ? sample->ranks.items[from - margin] : (Rank){INT64_MIN, INT64_MIN};
    Rank high = to < sample->ranks.count ? sample->ranks.items[to] : (Rank){INT64_MAX, INT64_MAX};

    size_t before = 0;
    ranks->count = 0;
    Scan scan = key_scan(sieve, page.order);
    each_scanned (EventRow, event, sieve->selection->model, &scan) {
        Rank rank = rank_of(event, page.order);
        if (by_rank(&rank, &high) > 0 || !sieve_passes(sieve, event)) {
            continue;
        }
        if (by_rank(&rank, &low) < 0) {
            before++;
        } else {
            array_add(ranks, rank);
        }
    }
    array_sort(ranks, by_rank);
    return before;
}

// Replaces the sample's ranks with a stretch that holds the page, and returns its first's place.
static size_t close_in(Sieve *sieve, Sample *sample, Page page) {
    Ranks ranks = {0};
    size_t before = 0;
    bool holds_page = false;
    for (size_t margin = FIRST_MARGIN; !holds_page; margin *= 4) {
        before = bracket(sieve, sample, page, margin, &ranks);
        holds_page =
            margin >= MOST_SAMPLES || (before <= page.first && before + ranks.count >= page.beyond);
    }

    array_free(&sample->ranks);
    sample->ranks = ranks;
    return before;
}

static void read_events(Model *model, const Map *places, Range ids, Events *events) {
    each_scanned (EventRow, event, model, &(Scan){.ids = ids, .kinds = UINT32_MAX}) {
        size_t place = (size_t)map_get(places, (uint64_t)event->id);
        if (place) {
            events->items[place - 1] = *event;
        }
    }
}

static Events fetch(Model *model, Rank *ranks, size_t count) {
    Events events = {.items = allocate(count, sizeof(EventRow)), .count = count, .capacity = count};
    Map places = {0};
    for (size_t index = 0; index < count; index++) {
        map_put(&places, (uint64_t)ranks[index].id, index + 1);
        ranks[index].key = 0;
    }
    qsort(ranks, count, sizeof *ranks, by_rank);

    size_t first = 0;
    for (size_t last = 0; last < count; last++) {
        if (last + 1 == count || ranks[last + 1].id > add_clamped(ranks[last].id, NEAR_IDS)) {
            read_events(model, &places, range_of(ranks[first].id, ranks[last].id), &events);
            first = last + 1;
        }
    }
    map_free(&places);
    return events;
}

Events read_page(Sieve *sieve, Page page, size_t *total) {
    Sample sample = take_sample(sieve, page.order);
    *total = sample.total;
    page.beyond = page.beyond < sample.total ? page.beyond : sample.total;

    Events events = {0};
    if (page.first < page.beyond) {
        size_t before = sample.stride > 1 ? close_in(sieve, &sample, page) : 0;
        if (before + sample.ranks.count >= page.beyond) {
            events = fetch(sieve->selection->model, sample.ranks.items + (page.first - before),
                           page.beyond - page.first);
        }
    }
    array_free(&sample.ranks);
    return events;
}

size_t count_events(Sieve *sieve) {
    size_t count = 0;
    Scan scan = sieve_scan(sieve, EVENT_BIT(kind));
    each_scanned (EventRow, event, sieve->selection->model, &scan) {
        count += sieve_passes(sieve, event);
    }
    return count;
}
