#include "analysis/cpu/blame.h"

enum {
    NAMED_CALLERS = 2
};

// The texts are the model's or the arena's.
typedef struct {
    const char *function; // NULL for time without a stack
    const char *inside;   // where most of that time was, if in a library
    const char *callers;  // those of that path, nearest first; may be NULL
    const char *file;
    Id thread;
    ThreadState state;
    int64_t time_ns;
} Blame;

typedef Array(Blame) Blames;

// The nearest of the program's own, from `path` outwards; NULL if there is none.
static const CpuPathRow *own_part(Model *model, const CpuPathRow *path) {
    while (path && path->internal == true) {
        path = path_parent(model, path);
    }
    return path;
}

// A thread of a driver's has no function of the program's.
static const CpuPathRow *blamed_part(Model *model, const CpuPathRow *leaf) {
    const CpuPathRow *own = own_part(model, leaf);
    return own ? own : leaf;
}

// The library function that the program called, which says more than the system call at its end.
static const CpuPathRow *entered_part(Model *model, const CpuPathRow *leaf,
                                      const CpuPathRow *blamed) {
    const CpuPathRow *entered = NULL;
    for (const CpuPathRow *path = leaf; path && path != blamed; path = path_parent(model, path)) {
        entered = path->function || !entered ? path : entered;
    }
    return entered;
}

static const char *callers_of(Model *model, const CpuPathRow *path, Arena *arena) {
    const char *callers = NULL;
    for (int count = 0; count < NAMED_CALLERS && (path = own_part(model, path_parent(model, path)));
         count++) {
        const char *name = path_name(model, path, arena);
        callers = callers ? arena_format(arena, "%s < %s", callers, name) : name;
    }
    return callers;
}

static Blame describe(Model *model, const Group *group, Arena *arena) {
    Blame blame = {
        .thread = group->first, .state = (ThreadState)group->third, .time_ns = group->total_ns};
    const CpuPathRow *leaf = model_find(model, CpuPathRow, group->worst);
    if (leaf) {
        const CpuPathRow *blamed = blamed_part(model, leaf);
        const CpuPathRow *entered = entered_part(model, leaf, blamed);
        blame.function = path_name(model, blamed, arena);
        blame.inside = entered ? path_name(model, entered, arena) : NULL;
        blame.callers = callers_of(model, blamed, arena);
        blame.file = model_text(model, blamed->file ? blamed->file : blamed->module);
    }
    return blame;
}

// Costliest first. The caller frees the array.
static Blames blame_time(const CpuScope *scope, const Coverage *time, Arena *arena) {
    Model *model = scope->model;
    Tally profile = cpu_profile(scope, time);
    Tally functions = {0};
    array_each (part, &profile.groups) {
        const CpuPathRow *path = blamed_part(model, model_find(model, CpuPathRow, part->second));
        Text name = path ? (path->function ? path->function : path->module) : 0;
        tally_add_member(&functions, (GroupKey){part->first, name, part->third}, part->second,
                         part->total_ns);
    }
    tally_rank(&functions);

    Blames blames = {0};
    array_each (group, &functions.groups) {
        array_add(&blames, describe(model, group, arena));
    }
    tally_free(&functions);
    tally_free(&profile);
    return blames;
}

static const char *in_words(const Blame *blame, Arena *arena) {
    return arena_format(arena, "%s%s%s, %s%s%s", blame->function, blame->callers ? " < " : "",
                        blame->callers ? blame->callers : "", thread_state_name(blame->state),
                        blame->inside ? " in " : "", blame->inside ? blame->inside : "");
}

// Time without a stack is told of where it outweighs every function.
static const char *sum_up(const Blames *blames, Arena *arena) {
    const char *rest =
        blames->items->state == THREAD_PREEMPTED ? "mostly preempted" : "mostly without a stack";
    array_each (blame, blames) {
        if (blame->function) {
            const char *words = in_words(blame, arena);
            return blame == blames->items ? words : arena_format(arena, "%s (%s)", words, rest);
        }
    }
    return rest;
}

const char *culprit_of(const CpuScope *scope, Span span, Arena *arena) {
    if (scope->threads.count == 0) {
        return NULL;
    }

    Coverage time = time_of_span(span);
    Blames blames = blame_time(scope, &time, arena);
    const char *words = blames.count ? sum_up(&blames, arena) : NULL;
    array_free(&blames);
    coverage_free(&time);
    return words;
}

void add_blames(Report *report, const CpuScope *scope, const Coverage *time, const char *title,
                int64_t limit) {
    static const Column columns[] = {
        {"function", "Function", UNIT_TEXT},
        {"state", "State", UNIT_TEXT},
        {"inside", "Mostly in", UNIT_TEXT},
        {"time_ns", "Time", UNIT_DURATION},
        {"share", "Share", UNIT_SHARE},
        {"thread", "Thread", UNIT_TEXT},
        {"callers", "Called by", UNIT_TEXT},
        {"file", NULL, UNIT_TEXT},
        {0},
    };
    Table *table =
        report_add_table(report, &(Table){.key = "functions", .title = title, .columns = columns});
    Blames blames = blame_time(scope, time, &report->arena);
    blames.count = table_limit(table, blames.count, limit);

    array_each (blame, &blames) {
        table_add(table, text_cell(blame->function), text_cell(thread_state_name(blame->state)),
                  text_cell(blame->inside), integer_cell(blame->time_ns),
                  share_cell(blame->time_ns, coverage_total(time)),
                  text_cell(cpu_thread_name(scope->model, blame->thread, &report->arena)),
                  text_cell(blame->callers), text_cell(blame->file));
    }
    array_free(&blames);
}
