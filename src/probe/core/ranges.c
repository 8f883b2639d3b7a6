#include "probe/core/ranges.h"

#include "base/clock.h"
#include "probe/core/facts.h"
#include "probe/core/frames.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"
#include "wire/training.h"

#include <pthread.h>

enum {
    MAX_OPEN_RANGES = 32
};

typedef struct {
    uint64_t key; // the domain of a thread's range, the id of the process's
    RangeName name;
    int64_t start_ns;
} OpenRange;

typedef struct {
    _Atomic int count;
    OpenRange items[MAX_OPEN_RANGES];
} OpenRanges;

static _Thread_local OpenRanges nested;
static _Thread_local int nested_too_deep;

static OpenRanges shared;
static pthread_mutex_t shared_lock = PTHREAD_MUTEX_INITIALIZER;

RangeName range_name(const char *text) {
    if (!text || !*text) {
        return (RangeName){0};
    }

    RangeMeaning meaning = meaning_of_range(text);
    return (RangeName){
        .text = intern_text_sized(text, meaning.length),
        .kind = intern_text(meaning.kind),
        .is_frame = is_frame_label_sized(text, meaning.length),
    };
}

static bool open_range(OpenRanges *ranges, uint64_t key, RangeName name) {
    if (ranges->count == MAX_OPEN_RANGES) {
        publish_notice(NOTICE_MISSING, "Ranges beyond %d open at once are left out.",
                       MAX_OPEN_RANGES);
        return false;
    }

    if (name.is_frame) {
        frame_expect(FRAME_LABEL);
    }
    ranges->items[ranges->count] = (OpenRange){.key = key, .name = name, .start_ns = clock_now()};
    ranges->count++;
    return true;
}

static void publish_range(const OpenRange *range) {
    publish(&(ZoneRow){
        .id = new_id(),
        .thread = current_thread(),
        .name = range->name.text,
        .start_ns = range->start_ns,
        .duration_ns = clock_now() - range->start_ns,
        .kind = range->name.kind,
    });
    if (range->name.is_frame) {
        frame_end(FRAME_LABEL, NULL);
    }
}

// Closes the newest range with that key.
static bool close_range(OpenRanges *ranges, uint64_t key) {
    for (int index = ranges->count - 1; index >= 0; index--) {
        OpenRange *range = &ranges->items[index];
        if (range->key == key) {
            publish_range(range);
            memmove(range, range + 1, (size_t)(--ranges->count - index) * sizeof *range);
            return true;
        }
    }
    return false;
}

static int level_in(uint64_t domain) {
    int level = nested_too_deep;
    for (int index = 0; index < nested.count; index++) {
        level += nested.items[index].key == domain;
    }
    return level;
}

int range_push(uint64_t domain, RangeName name) {
    int level = level_in(domain);
    nested_too_deep += !open_range(&nested, domain, name);
    return level;
}

int range_pop(uint64_t domain) {
    if (nested_too_deep) {
        nested_too_deep--;
    } else if (!close_range(&nested, domain)) {
        return -1;
    }
    return level_in(domain);
}

Id range_start(RangeName name) {
    Id id = new_id();
    pthread_mutex_lock(&shared_lock);
    open_range(&shared, (uint64_t)id, name);
    pthread_mutex_unlock(&shared_lock);
    return id;
}

void range_end(Id id) {
    pthread_mutex_lock(&shared_lock);
    close_range(&shared, (uint64_t)id);
    pthread_mutex_unlock(&shared_lock);
}

void range_mark(RangeName name) {
    publish_range(&(OpenRange){.name = name, .start_ns = clock_now()});
}

static void add_labels(Labels *labels, const OpenRanges *ranges) {
    for (int index = 0; index < ranges->count; index++) {
        RangeName name = ranges->items[index].name;
        if (name.text && !name.is_frame) {
            labels->count += labels->count < MAX_LABELS;
            labels->names[labels->count - 1] = name.text;
        }
    }
}

void current_labels(Labels *labels) {
    labels->count = 0;
    if (shared.count) {
        pthread_mutex_lock(&shared_lock);
        add_labels(labels, &shared);
        pthread_mutex_unlock(&shared_lock);
    }
    add_labels(labels, &nested);
}
