// A shader's functions: how often each was called, and the time in it with and without its callees.
#include "analysis/code/totals.h"
#include "analysis/names.h"

typedef struct {
    uint32_t id;
    int64_t place; // of its first block
    int64_t calls;
    int64_t own_ticks;
    double all_ticks;
    bool is_summed;
    Mean active_lanes;
} Function;

typedef struct {
    int64_t place;
    int64_t callee;
    int64_t executions;
} CallSite;

typedef struct {
    Array(Function) functions; // in the module's order
    Map by_id;                 // a place in that, plus one
    Array(CallSite) sites;
} CallGraph;

static Function *find_function(const CallGraph *graph, int64_t id) {
    uint64_t place = map_get(&graph->by_id, (uint64_t)id);
    return place ? &graph->functions.items[place - 1] : NULL;
}

static void list_functions(CallGraph *graph, const Module *module) {
    for (size_t place = 0; place < module->instructions.count; place++) {
        const Instruction *instruction = &module->instructions.items[place];
        if (instruction->op == SpvOpFunction) {
            array_add(&graph->functions,
                      (Function){operand(instruction, 2), .calls = MISSING, .own_ticks = MISSING});
            map_put(&graph->by_id, operand(instruction, 2), graph->functions.count);
        } else if (instruction->op == SpvOpLabel && graph->functions.count &&
                   !array_last(&graph->functions)->place) {
            array_last(&graph->functions)->place = (int64_t)place;
        }
    }
}

static void add_block(const CallGraph *graph, Model *model, const ShaderBlockRow *block) {
    const ShaderProfileRow *profile = model_find(model, ShaderProfileRow, block->shader_profile);
    Function *function = find_function(graph, block->function);
    if (!function || !profile) {
        return;
    }

    add_known(&function->own_ticks, block->ticks);
    if (block->position == function->place) {
        add_known(&function->calls, block->executions);
        mean_add(&function->active_lanes, block->active_lanes / (double)profile->wave_size,
                 block->executions);
    }
}

static void read_measurements(CallGraph *graph, const Subject *subject) {
    Model *model = subject->catalogue->model;
    each_scanned (ShaderBlockRow, block, model, NULL) {
        if (is_profile_of(subject, block->shader_profile)) {
            add_block(graph, model, block);
        }
    }
    each_scanned (ShaderInstructionRow, row, model, NULL) {
        if (row->callee && row->executions > 0 && is_profile_of(subject, row->shader_profile)) {
            array_add(&graph->sites, (CallSite){row->position, row->callee, row->executions});
        }
    }
}

// A callee's time is shared among its callers by their calls. SPIR-V forbids recursion and deep
// nesting is rare, so the depth only bounds the stack.
// NOLINTNEXTLINE(misc-no-recursion)
static void sum_callees(const CallGraph *graph, Function *function, int depth) {
    enum {
        DEEPEST = 256
    };
    if (function->is_summed || depth > DEEPEST) {
        return;
    }
    function->is_summed = true;
    function->all_ticks = (double)larger(function->own_ticks, 0);

    int64_t end = function == array_last(&graph->functions) ? INT64_MAX : function[1].place;
    array_each (site, &graph->sites) {
        Function *callee = find_function(graph, site->callee);
        if (site->place >= function->place && site->place < end && callee && callee->calls > 0) {
            sum_callees(graph, callee, depth + 1);
            function->all_ticks +=
                callee->all_ticks * (double)site->executions / (double)callee->calls;
        }
    }
}

static int by_all_ticks(const void *left, const void *right) {
    const Function *one = left;
    const Function *other = right;
    return one->all_ticks != other->all_ticks ? ORDER(other->all_ticks, one->all_ticks)
                                              : ORDER(one->place, other->place);
}

static void add_function(Table *table, const Subject *subject, const Function *function) {
    Arena *arena = &subject->report->arena;
    const char *name = spirv_function_name(arena, &subject->code->module, function->id);
    int64_t whole = whole_cost(subject);

    // SPIRV-Cross calls a function without a name so too.
    table_add(table, text_cell(name ? name : arena_format(arena, "_%u", function->id)),
              real_cell(whole > 0 ? function->all_ticks / (double)whole : NAN),
              share_cell(function->own_ticks, whole), integer_cell(function->calls),
              mean_cell(function->active_lanes), integer_cell(function->place));
}

void add_function_totals(const Subject *subject) {
    static const Column columns[] = {
        {"name", "Function", UNIT_TEXT},
        {"share", "With callees (estimated)", UNIT_SHARE},
        {"own_share", "Alone (sampled)", UNIT_SHARE},
        {"calls", "Calls (counted)", UNIT_COUNT},
        {"active_lanes", "Lanes (sampled)", UNIT_SHARE},
        {"position", NULL, UNIT_PLAIN},
        {0},
    };
    Table *table = report_add_table(
        subject->report, &(Table){.key = "functions", .title = "Functions", .columns = columns});

    CallGraph graph = {0};
    list_functions(&graph, &subject->code->module);
    read_measurements(&graph, subject);
    array_each (function, &graph.functions) {
        sum_callees(&graph, function, 0);
    }

    array_sort(&graph.functions, by_all_ticks);
    array_each (function, &graph.functions) {
        if (function->calls > 0) {
            add_function(table, subject, function);
        }
    }
    array_free(&graph.functions);
    array_free(&graph.sites);
    map_free(&graph.by_id);
}
