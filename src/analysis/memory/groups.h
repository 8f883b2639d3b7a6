// Objects of one kind that come from the same place, as told by their stack or their name.
#pragma once

#include "analysis/memory/filter.h"

#define GROUPING_CHOICES "stack|name|none"
#define GROUPING_OPTION                                                    \
    {                                                                      \
        .name = "group", .value = GROUPING_CHOICES,                        \
        .help = "group by stack, else name (the default); by name; or not" \
    }

typedef enum {
    GROUP_BY_STACK, // and by name where there is none
    GROUP_BY_NAME,
    GROUP_NOT,
    GROUP_ACROSS_RUNS, // by name and by the functions of the stack
} Grouping;

typedef struct {
    uint64_t key;
    size_t count;
} LifeGroup;

typedef struct {
    const Scope *scope;
    Grouping grouping;
    Lives lives;
    Array(LifeGroup) all;
    Map places;    // in `all`, from 1, by key
    size_t *homes; // for each place in `lives`, its group's in `all`, from 1
} LifeGroups;

// Groups what passes the question's filters, by its --group or else by `usual`.
// life_groups_free() is due even after a failure.
bool life_groups_make(LifeGroups *groups, const Scope *scope, Grouping usual);
void life_groups_free(LifeGroups *groups);

// One member after another, of all groups, in the order of the trace. Zero is before the first.
typedef struct {
    Life life;
    size_t group; // its place in `all`
    size_t visited;
} Member;

bool next_member(const LifeGroups *groups, Member *member);

// Some of a group's members.
typedef struct {
    int64_t count;
    int64_t bytes; // MISSING if no size is known
    Id example;
    Id stack; // 0 if they have several
    const char *kind;
    const char *name; // the example's
    bool names_differ;
    bool folded_names_differ;
} Members;

void members_add(Members *members, const Scope *scope, const Life *life);

// The name that they share, if need be with its numbers folded. NULL if they have none.
const char *members_name(const Members *members, Arena *arena);

// The first columns of a table of groups, whose last are ORIGIN_COLUMNS.
// clang-format off
#define MEMBER_COLUMNS                                                                        \
    {"kind", "Kind", UNIT_TEXT}, {"name", "Name", UNIT_TEXT}, {"count", "Count", UNIT_COUNT}, \
    {"bytes", "Size", UNIT_BYTES}, {"example", "Example id", UNIT_PLAIN}
// clang-format on

#define MEMBER_CELLS(members, report)                                               \
    text_cell((members)->kind), text_cell(members_name(members, &(report)->arena)), \
        integer_cell((members)->count), integer_cell((members)->bytes),             \
        id_cell((members)->example)
