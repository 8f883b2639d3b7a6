// Durations added up by group, for ranking. Zero is an empty tally.
#pragma once

#include "analysis/report.h"
#include "base/map.h"
#include "trace/digest/totals.h"

typedef struct {
    int64_t first; // what the group's members have in common
    int64_t second;
    int64_t third;
    int64_t count;
    int64_t untimed;
    int64_t total_ns; // MISSING until one is timed
    int64_t max_ns;
    bool estimated;
    Id worst;      // of the members that took longest, the one with the least id
    int64_t extra; // the caller's to add to
} Group;

typedef struct {
    Array(Group) groups;
    Map places;
} Tally;

// Counts a duration, which may be MISSING. The group is valid until the next call.
Group *tally_add(Tally *tally, int64_t first, int64_t second, int64_t duration_ns);

typedef struct {
    int64_t first;
    int64_t second;
    int64_t third;
} GroupKey;

// The same, for a member that has an id.
Group *tally_add_member(Tally *tally, GroupKey key, Id member, int64_t duration_ns);

// The same, for an event that was scanned with TALLIED_BITS.
Group *tally_add_event(Tally *tally, GroupKey key, const EventRow *event);
#define TALLIED_BITS \
    (COLUMN_BIT(EventRow, id) | COLUMN_BIT(EventRow, duration_ns) | COLUMN_BIT(EventRow, estimated))

// Adds all the events of a total.
Group *tally_add_total(Tally *tally, GroupKey key, const Total *total);

// Adds all the members of a group from another tally.
Group *tally_add_group(Tally *tally, GroupKey key, const Group *members);

// All the members as one group.
Group tally_sum(const Tally *tally);

// Puts the costliest groups first. Nothing can be added afterwards.
void tally_rank(Tally *tally);

void tally_free(Tally *tally);

// The columns that every ranking ends with, and their cells. `whole_ns` is what shares are of.
#define GROUP_COLUMNS                                                             \
    {"per_frame_ns", "Per frame", UNIT_DURATION}, {"share", "Share", UNIT_SHARE}, \
        {"total_ns", "Total", UNIT_DURATION}, {"count", "Count", UNIT_COUNT},     \
        {"mean_ns", "Mean", UNIT_DURATION}, {"max_ns", "Worst", UNIT_DURATION},   \
        {"untimed", NULL, UNIT_COUNT}, {                                          \
        "estimated", NULL, UNIT_FLAG                                              \
    }

#define GROUP_CELLS(group, frame_count, whole_ns)                                                 \
    per_cell((group)->total_ns, (int64_t)(frame_count)), share_cell((group)->total_ns, whole_ns), \
        integer_cell((group)->total_ns), integer_cell((group)->count),                            \
        per_cell((group)->total_ns, (group)->count - (group)->untimed),                           \
        integer_cell((group)->max_ns), integer_cell((group)->untimed),                            \
        integer_cell((group)->estimated)

// For a tally of events: the same, and a link to the worst.
#define EVENT_GROUP_COLUMNS       \
    GROUP_COLUMNS, {              \
        "event", NULL, UNIT_PLAIN \
    }
#define EVENT_GROUP_CELLS(group, frame_count, whole_ns) \
    GROUP_CELLS(group, frame_count, whole_ns), id_cell((group)->worst)

static inline Cell per_cell(int64_t total, int64_t count) {
    return integer_cell(total != MISSING && count > 0 ? total / count : MISSING);
}
