#include "analysis/memory/levels.h"

#include "analysis/memory/scope.h"

void levels_add(Levels *levels, int64_t start_ns, int64_t end_ns, int64_t size) {
    if (end_ns != MISSING && end_ns <= start_ns) {
        return;
    }

    array_add(&levels->births, (Change){start_ns, known_bytes(size)});
    if (end_ns != MISSING) {
        array_add(&levels->deaths, (Change){end_ns, known_bytes(size)});
    }
}

void levels_free(Levels *levels) {
    array_free(&levels->births);
    array_free(&levels->deaths);
}

static int compare_times(const void *left, const void *right) {
    return ORDER(((const Change *)left)->time_ns, ((const Change *)right)->time_ns);
}

// Changes mostly come in order.
static void put_in_order(Changes *changes) {
    for (size_t index = 1; index < changes->count; index++) {
        if (changes->items[index].time_ns < changes->items[index - 1].time_ns) {
            array_sort(changes, compare_times);
            return;
        }
    }
}

typedef struct {
    const Levels *levels;
    size_t born;
    size_t died;
    int64_t bytes;
} Sweep;

static bool is_due(const Changes *changes, size_t place, int64_t time_ns) {
    return place < changes->count && changes->items[place].time_ns <= time_ns;
}

// Applies the changes of the next moment that has any, unless that is after `limit`.
static bool step(Sweep *sweep, int64_t limit, int64_t *moment) {
    const Changes *births = &sweep->levels->births;
    const Changes *deaths = &sweep->levels->deaths;
    size_t before = sweep->born + sweep->died;

    *moment = is_due(births, sweep->born, limit) ? births->items[sweep->born].time_ns : limit;
    *moment = is_due(deaths, sweep->died, *moment) ? deaths->items[sweep->died].time_ns : *moment;
    while (is_due(births, sweep->born, *moment)) {
        sweep->bytes = add_clamped(sweep->bytes, births->items[sweep->born++].bytes);
    }
    while (is_due(deaths, sweep->died, *moment)) {
        sweep->bytes = larger(sweep->bytes - deaths->items[sweep->died++].bytes, 0);
    }
    return sweep->born + sweep->died > before;
}

static Swing swing_at(int64_t value) {
    return (Swing){.last = value, .least = value, .most = value};
}

static void swing_to(Swing *swing, int64_t value) {
    *swing = (Swing){value, smaller(swing->least, value), larger(swing->most, value)};
}

static Level level_at(const Sweep *sweep, int64_t time_ns) {
    return (Level){swing_at((int64_t)(sweep->born - sweep->died)), swing_at(sweep->bytes), time_ns};
}

void levels_sample(Levels *levels, const int64_t *times, size_t count, Level *samples) {
    put_in_order(&levels->births);
    put_in_order(&levels->deaths);

    Sweep sweep = {.levels = levels};
    for (size_t index = 0; index < count; index++) {
        Level level = level_at(&sweep, times[index ? index - 1 : 0]);
        for (int64_t moment; step(&sweep, times[index], &moment);) {
            level.peak_ns = sweep.bytes > level.bytes.most ? moment : level.peak_ns;
            swing_to(&level.count, (int64_t)(sweep.born - sweep.died));
            swing_to(&level.bytes, sweep.bytes);
        }
        samples[index] = index ? level : level_at(&sweep, times[0]);
    }
}
