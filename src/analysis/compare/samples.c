#include "analysis/compare/samples.h"

#include <math.h>

enum {
    BINS = 40
};

// So much of either end goes into the outermost bins, so that a hitch does not squeeze the rest.
#define TAIL 0.02

// As percentile() does.
static double quantile(const Values *sorted, double fraction) {
    size_t rank = (size_t)fmax(ceil(fraction * (double)sorted->count), 1);
    return sorted->count ? sorted->items[rank - 1] : NAN;
}

static void add_spread(Report *report, const Watched *watched) {
    static const Column columns[] = {
        {"side", "Side", UNIT_TEXT},
        {"samples", "Samples", UNIT_COUNT},
        {"min_ns", "Shortest", UNIT_DURATION},
        {"p10_ns", "p10", UNIT_DURATION},
        {"median_ns", "Median", UNIT_DURATION},
        {"p90_ns", "p90", UNIT_DURATION},
        {"max_ns", "Longest", UNIT_DURATION},
        {0},
    };
    Table *table = report_add_table(
        report, &(Table){.key = "spread", .title = watched->name, .columns = columns});

    for (SideIndex side = BASE; side < SIDES; side++) {
        const Values *sorted = &watched->sides[side];
        table_add(table, text_cell(side_name(side)), integer_cell((int64_t)sorted->count),
                  rounded_cell(quantile(sorted, 0)), rounded_cell(quantile(sorted, 0.1)),
                  rounded_cell(quantile(sorted, 0.5)), rounded_cell(quantile(sorted, 0.9)),
                  rounded_cell(quantile(sorted, 1)));
    }
}

static void add_distribution(Report *report, const Values sides[SIDES]) {
    static const Column columns[] = {
        {"from_ns", "From", UNIT_DURATION},
        {"to_ns", "To", UNIT_DURATION},
        {"base_share", "Base", UNIT_SHARE},
        {"new_share", "New", UNIT_SHARE},
        {0},
    };
    double low = fmin(quantile(&sides[BASE], TAIL), quantile(&sides[NEW], TAIL));
    double high = fmax(quantile(&sides[BASE], 1 - TAIL), quantile(&sides[NEW], 1 - TAIL));
    double step = fmax((high - low) / BINS, 1);

    int64_t counts[SIDES][BINS] = {0};
    for (SideIndex side = BASE; side < SIDES; side++) {
        array_each (value, &sides[side]) {
            counts[side][(size_t)fmin(fmax((*value - low) / step, 0), BINS - 1)]++;
        }
    }

    Table *table = report_add_table(
        report, &(Table){.key = "distribution", .title = "Distribution", .columns = columns});
    for (int bin = 0; bin < BINS; bin++) {
        table_add(table, rounded_cell(low + bin * step), rounded_cell(low + (bin + 1) * step),
                  share_cell(counts[BASE][bin], (int64_t)sides[BASE].count),
                  share_cell(counts[NEW][bin], (int64_t)sides[NEW].count));
    }
}

void add_sample_tables(Report *report, Watched *watched) {
    values_sort(&watched->sides[BASE]);
    values_sort(&watched->sides[NEW]);
    add_spread(report, watched);
    add_distribution(report, watched->sides);
}
