// The `ranks` view: the processes of a job side by side, and the one that the others wait for.
//
// An exchange ends for all when the last has joined it, so the rank that is late spends the least
// time in it. That takes no common clock.
#include "analysis/names.h"
#include "analysis/tally.h"
#include "analysis/training/rank_time.h"

#include <inttypes.h>

// How much of the time the others must lose to a rank for it to be called a straggler.
#define STRAGGLING_SHARE 0.05

typedef struct {
    Array(RankTime) ranks;
    int64_t steps_compared;
} Job;

// One step over the ranks that have it.
typedef struct {
    RankTime *last;
    int64_t least_ns;
    int64_t second_least_ns;
    size_t count;
} Race;

static bool add_rank(Job *job, const Question *question, Id process) {
    Arena arena = {0};
    Arguments arguments = {0};
    array_append(&arguments, question->arguments->items, question->arguments->count);
    array_add(&arguments, (Argument){"process", arena_format(&arena, "%" PRId64, process)});
    Question own = {.model = question->model,
                    .arguments = &arguments,

                    .error = question->error};

    Selection selection;
    bool selected = selection_make_quietly(&selection, &own);
    if (selected && selection_gpu_busy(&selection) != MISSING) {
        selection_keep_steady(&selection, NULL);
        array_add(&job->ranks, rank_time_of(&selection));
    }
    selection_free(&selection);
    array_free(&arguments);
    arena_free(&arena);
    return selected;
}

static int by_rank(const void *left_item, const void *right_item) {
    const RankTime *left = left_item;
    const RankTime *right = right_item;
    int order = ORDER(left->rank, right->rank);
    return order ? order : ORDER(left->process->id, right->process->id);
}

// A rank's helpers inherit its number, but have no queue.
static bool gather_ranks(Job *job, const Question *question) {
    Model *model = question->model;
    Map with_queues = {0};
    each_row (QueueRow, queue, model) {
        const DeviceRow *device = model_find(model, DeviceRow, queue->device);
        map_put(&with_queues, device ? (uint64_t)device->process : 0, true);
    }

    bool gathered = true;
    each_row (ProcessRow, process, model) {
        if (gathered && process->id > 0 && map_get(&with_queues, (uint64_t)process->id)) {
            gathered = add_rank(job, question, process->id);
        }
    }
    array_sort(&job->ranks, by_rank);
    map_free(&with_queues);
    return gathered;
}

static void enter(Race *race, RankTime *rank, int64_t communication_ns) {
    if (race->count++ == 0) {
        *race = (Race){rank, communication_ns, INT64_MAX, 1};
    } else if (communication_ns < race->least_ns) {
        *race = (Race){rank, communication_ns, race->least_ns, race->count};
    } else {
        race->second_least_ns = smaller(race->second_least_ns, communication_ns);
    }
}

// A rank's lateness is what even the next latest had to wait for it.
static void settle(Job *job, const Race *race) {
    if (race->count > 1 && race->second_least_ns > 0) {
        job->steps_compared++;
        race->last->steps_last++;
        race->last->lateness_ns =
            add_clamped(race->last->lateness_ns, race->second_least_ns - race->least_ns);
    }
}

// Steps are matched by number. Ranks without any run one race over all their time.
static void compare_ranks(Job *job) {
    Array(Race) races = {0};
    Map places = {0};
    Race whole = {0};
    array_each (rank, &job->ranks) {
        if (rank->steps.count == 0 && rank->total.communication_ns) {
            enter(&whole, rank, rank->total.communication_ns);
        }
        array_each (step, &rank->steps) {
            uint64_t key = (uint64_t)larger(step->frame->number, 0) + 1;
            if (!map_get(&places, key)) {
                array_add(&races, (Race){0});
                map_put(&places, key, races.count);
            }
            enter(&races.items[map_get(&places, key) - 1], rank, step->communication_ns);
        }
    }

    array_add(&races, whole);
    array_each (race, &races) {
        settle(job, race);
    }
    array_free(&races);
    map_free(&places);
}

static const RankTime *find_straggler(const Job *job) {
    array_each (rank, &job->ranks) {
        if (rank->steps_last > job->steps_compared / 2 &&
            (double)rank->lateness_ns >= STRAGGLING_SHARE * (double)rank->total.length_ns) {
            return rank;
        }
    }
    return NULL;
}

static Cell step_cell(const RankTime *rank, int64_t total_ns) {
    return per_cell(total_ns, larger((int64_t)rank->steps.count, 1));
}

static void add_ranks(Report *report, Model *model, const Job *job, const RankTime *straggler) {
    static const Column columns[] = {
        {"rank", NULL, UNIT_PLAIN},
        {"name", "Process", UNIT_TEXT},
        {"process", "Id", UNIT_PLAIN},
        {"steps", "Steps", UNIT_COUNT},
        {"step_ns", "Time", UNIT_DURATION},
        {"compute_ns", "Compute", UNIT_DURATION},
        {"communication_ns", "Communication", UNIT_DURATION},
        {"overlap_ns", "Overlap", UNIT_DURATION},
        {"overlap_share", "Hidden", UNIT_SHARE},
        {"neither_ns", "Neither", UNIT_DURATION},
        {"steps_last", "Came last", UNIT_COUNT},
        {"straggler", NULL, UNIT_FLAG},
        {0},
    };
    bool has_steps = job->ranks.count && job->ranks.items[0].steps.count;
    Table *table = report_add_table(
        report, &(Table){.key = "ranks",
                         .title = has_steps ? "Each rank's mean step" : "Each rank's work",
                         .columns = columns});
    array_each (rank, &job->ranks) {
        Shares total = rank->total;
        int64_t either = total.compute_ns + total.communication_ns - total.overlap_ns;
        table_add(table, integer_cell(rank->rank), name_cell(model, rank->process->name),
                  id_cell(rank->process->id), optional_cell((int64_t)rank->steps.count),
                  step_cell(rank, total.length_ns), step_cell(rank, total.compute_ns),
                  step_cell(rank, total.communication_ns), step_cell(rank, total.overlap_ns),
                  share_cell(total.overlap_ns, total.communication_ns),
                  step_cell(rank, total.length_ns - either),
                  integer_cell(has_steps && job->steps_compared ? rank->steps_last : MISSING),
                  integer_cell(rank == straggler));
    }
}

static void add_straggler(Report *report, Model *model, const RankTime *rank) {
    static const Column columns[] = {
        {"rank", NULL, UNIT_PLAIN},
        {"name", "Straggler", UNIT_TEXT},
        {"process", NULL, UNIT_PLAIN},
        {"lateness_ns", "Keeps the others waiting for", UNIT_DURATION},
        {"share", "Of the time", UNIT_SHARE},
        {0},
    };
    Table *table = report_add_table(
        report, &(Table){.key = "straggler", .columns = columns, .shape = SHAPE_RECORD});
    table_add(table, integer_cell(rank->rank), name_cell(model, rank->process->name),
              id_cell(rank->process->id), step_cell(rank, rank->lateness_ns),
              share_cell(rank->lateness_ns, rank->total.length_ns));
}

static void describe(Report *report, Model *model, const Job *job) {
    const RankTime *straggler = find_straggler(job);
    add_ranks(report, model, job, straggler);

    if (straggler) {
        add_straggler(report, model, straggler);
        report_note(report, "The idle view says what delays it, with --process %" PRId64 ".",
                    straggler->process->id);
    } else if (job->ranks.count < 2) {
        report_note(report, "There are no ranks to compare. `strobo merge` joins their traces.");
    } else {
        report_note(report, job->steps_compared
                                ? "No rank is a straggler."
                                : "No communication was seen, so no straggler can be told.");
    }
}

static bool answer(const Question *question) {
    Job job = {0};
    bool gathered = gather_ranks(&job, question);
    if (gathered) {
        compare_ranks(&job);
        describe(question->report, question->model, &job);
    }

    array_each (rank, &job.ranks) {
        array_free(&rank->steps);
    }
    array_free(&job.ranks);
    return gathered;
}

const View ranks_view = {
    .name = "ranks",
    .summary = "each process's compute, communication and their overlap, and the straggler",
    .answer = answer,
};
