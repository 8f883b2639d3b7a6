#include "analysis/events/distribution.h"

#include "base/range.h"

#include <math.h>

enum {
    LONGEST_BAR = 40
};

typedef struct {
    int64_t from_ns;
    int64_t to_ns;
    int64_t count;
    int64_t total_ns;
} Bin;

typedef Array(Bin) Bins;

void distribution_add(Distribution *distribution, int64_t duration_ns) {
    uint64_t key = (uint64_t)duration_ns + 1;
    map_put(&distribution->counts, key, map_get(&distribution->counts, key) + 1);
    distribution->count++;
    distribution->total_ns = add_clamped(distribution->total_ns, duration_ns);
}

static int by_duration(const void *left, const void *right) {
    return ORDER(((const Occurrence *)left)->duration_ns, ((const Occurrence *)right)->duration_ns);
}

void distribution_finish(Distribution *distribution) {
    for (size_t index = 0; index < distribution->counts.capacity; index++) {
        MapEntry entry = distribution->counts.entries[index];
        if (entry.key) {
            array_add(&distribution->sorted, (Occurrence){.duration_ns = (int64_t)(entry.key - 1),
                                                          .count = (int64_t)entry.value});
        }
    }
    map_free(&distribution->counts);
    array_sort(&distribution->sorted, by_duration);

    int64_t shorter = 0;
    array_each (occurrence, &distribution->sorted) {
        occurrence->shorter = shorter;
        shorter += occurrence->count;
    }
}

int64_t duration_at_rank(const Distribution *distribution, int64_t rank) {
    array_each (occurrence, &distribution->sorted) {
        if (rank <= occurrence->shorter + occurrence->count) {
            return occurrence->duration_ns;
        }
    }
    return MISSING;
}

static int64_t times(int64_t duration_ns, int64_t count) {
    int64_t product;
    return __builtin_mul_overflow(duration_ns, count, &product) ? INT64_MAX : product;
}

int64_t total_of_shortest(const Distribution *distribution, int64_t count) {
    int64_t total = 0;
    array_each (occurrence, &distribution->sorted) {
        int64_t taken = larger(0, smaller(occurrence->count, count - occurrence->shorter));
        total = add_clamped(total, times(occurrence->duration_ns, taken));
    }
    return total;
}

static int64_t bound_after(int64_t bound) {
    int64_t decade = 1;
    while (decade <= bound / 10) {
        decade *= 10;
    }
    return times(decade, bound == decade ? 2 : bound / 2 == decade ? 5 : 10);
}

static Bins fill_bins(const Distribution *distribution) {
    Bins bins = {0};
    Bin bin = {.to_ns = 1};
    array_each (occurrence, &distribution->sorted) {
        while (occurrence->duration_ns >= bin.to_ns && bin.to_ns < INT64_MAX) {
            if (bin.count || bins.count) {
                array_add(&bins, bin);
            }
            bin = (Bin){.from_ns = bin.to_ns, .to_ns = bound_after(bin.to_ns)};
        }
        bin.count += occurrence->count;
        bin.total_ns = add_clamped(bin.total_ns, times(occurrence->duration_ns, occurrence->count));
    }
    if (bin.count) {
        array_add(&bins, bin);
    }
    return bins;
}

void add_histogram(Report *report, const Distribution *distribution) {
    static const Column columns[] = {
        {"from_ns", "From", UNIT_DURATION},      {"to_ns", "Below", UNIT_DURATION},
        {"count", "Count", UNIT_COUNT},          {"total_ns", "Total", UNIT_DURATION},
        {"bar", "Share of the time", UNIT_TEXT}, {0},
    };
    Table *table = report_add_table(
        report, &(Table){.key = "histogram", .title = "Durations", .columns = columns});

    Bins bins = fill_bins(distribution);
    array_each (bin, &bins) {
        double share = (double)bin->total_ns / (double)larger(distribution->total_ns, 1);
        char *bar = arena_new(&report->arena, char, LONGEST_BAR + 1);
        memset(bar, '#', (size_t)lround(share * LONGEST_BAR));
        table_add(table, integer_cell(bin->from_ns), integer_cell(bin->to_ns),
                  integer_cell(bin->count), integer_cell(bin->total_ns), text_cell(bar));
    }
    array_free(&bins);
}

void distribution_free(Distribution *distribution) {
    map_free(&distribution->counts);
    array_free(&distribution->sorted);
}
