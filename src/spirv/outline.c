#include "spirv/outline.h"

#include "base/range.h"
#include "spirv/entry.h"
#include "spirv/flow.h"

enum {
    DEEPEST = 8
};

// What is known about the instruction at a position.
typedef struct {
    uint8_t depth;    // in the loops of its own function
    uint8_t reach;    // of a function: 0 if it is never called, else 1 and its callers' depth
    bool is_meeting;  // of a label: lanes wait for each other there
    uint32_t counter; // of a label: 1 more than a stretch that runs as often, if one is known
} Place;

typedef struct {
    Outline *outline;
    const Module *module;
    Place *places; // with a spare at the end, for ids that name nothing
    Flow flow;
    bool failed;
} Survey;

static Place *place_of(const Survey *survey, uint32_t id) {
    const Module *module = survey->module;
    const Instruction *found = definition_of(module, id);
    return &survey->places[found->length ? position_of(module, found) : module->instructions.count];
}

static void find_meetings(const Survey *survey) {
    array_each (each, &survey->module->instructions) {
        if (each->op == SpvOpLoopMerge || each->op == SpvOpSelectionMerge) {
            place_of(survey, operand(each, 1))->is_meeting = true;
        }
    }
}

// A loop is taken to run from its header to its merge block. Where compilers order blocks
// otherwise, measuring is slower but still right.
static void find_depths(const Survey *survey) {
    const Module *module = survey->module;
    uint32_t header = 0;

    array_each (each, &module->instructions) {
        header = each->op == SpvOpLabel ? position_of(module, each) : header;
        if (each->op == SpvOpLoopMerge) {
            const Place *merge = place_of(survey, operand(each, 1));
            for (Place *place = &survey->places[header]; place < merge; place++) {
                place->depth = (uint8_t)smaller(place->depth + 1, DEEPEST);
            }
        }
    }
}

static bool spread_reach(const Survey *survey) {
    const Module *module = survey->module;
    bool changed = false;
    int reach = 0;

    array_each (each, &module->instructions) {
        const Place *place = &survey->places[position_of(module, each)];
        reach = each->op == SpvOpFunction ? place->reach : reach;
        if (each->op == SpvOpFunctionCall && reach) {
            Place *callee = place_of(survey, operand(each, 3));
            int64_t through_here = smaller(reach + place->depth, DEEPEST);
            changed = changed || through_here > callee->reach;
            callee->reach = (uint8_t)larger(callee->reach, through_here);
        }
    }
    return changed;
}

static void open_stretch(Survey *survey, uint32_t first, uint32_t opens, uint32_t depth) {
    Outline *outline = survey->outline;
    Stretch stretch = {.first = first,
                       .opens = opens,
                       .depth = depth,
                       .counter = (uint32_t)outline->stretches.count};
    survey->failed |= !array_try_add(&outline->stretches, stretch);
}

static void close_stretch(const Survey *survey, uint32_t end, uint32_t closes) {
    Outline *outline = survey->outline;
    Stretch *stretch = array_last(&outline->stretches);
    stretch->end = end;
    stretch->closes = (uint32_t)larger(closes, stretch->opens);
    for (uint32_t position = stretch->first; position < end; position++) {
        stretch->weight += class_weight(outline->classes[position]);
        stretch->slowest = (InstructionClass)larger(stretch->slowest, outline->classes[position]);
    }
}

// Within a block, as many lanes go on as came, unless the shader can end early.
static void split_stretch(Survey *survey, uint32_t next, uint32_t closes) {
    Outline *outline = survey->outline;
    Stretch before = *array_last(&outline->stretches);
    close_stretch(survey, next, closes);
    open_stretch(survey, next, next, before.depth);
    if (!survey->flow.may_end_early) {
        array_last(&outline->stretches)->counter = before.counter;
    }
}

static uint32_t find_body(const Survey *survey, const Block *block) {
    uint32_t body = block->position;
    for (uint32_t at = body; at < block->position + block->count - 1; at++) {
        body = op_leads_block(survey->module->instructions.items[at].op) ? at + 1 : body;
    }
    return body;
}

// Nothing may come between a merge instruction and its branch.
static uint32_t find_exit(const Survey *survey, const Block *block) {
    uint32_t last = block->position + block->count - 1;
    for (uint32_t at = block->position; at < last; at++) {
        SpvOp op = survey->module->instructions.items[at].op;
        if (op == SpvOpLoopMerge || op == SpvOpSelectionMerge) {
            return at;
        }
    }
    return last;
}

static bool runs_on(const Survey *survey, const Block *block) {
    const Instruction *last =
        &survey->module->instructions.items[block->position + block->count - 1];
    const Instruction *next = last + 1;
    uint32_t position = block->position + block->count;
    return last->op == SpvOpBranch && next->op == SpvOpLabel &&
           operand(last, 1) == operand(next, 1) && survey->flow.branches[position] == 1 &&
           !survey->places[position].is_meeting;
}

// Counting is much of a measured shader's code, so the block after a choice shares its count.
static void lend_counter(const Survey *survey, const Instruction *exit) {
    if (exit->op == SpvOpSelectionMerge && flow_rejoins(&survey->flow, exit)) {
        place_of(survey, operand(exit, 1))->counter =
            array_last(&survey->outline->stretches)->counter + 1;
    }
}

static void open_block(Survey *survey, const Block *block, uint32_t depth) {
    uint32_t lent = survey->places[block->position].counter;
    open_stretch(survey, block->position, find_body(survey, block), depth);
    if (lent && !survey->failed) {
        array_last(&survey->outline->stretches)->counter = lent - 1;
    }
}

static void add_block(Survey *survey, const Block *block, uint32_t depth) {
    Outline *outline = survey->outline;
    survey->failed |= !array_try_add(&outline->blocks, *block);
    if (outline->stretches.count == 0 || array_last(&outline->stretches)->end) {
        open_block(survey, block, depth);
    }

    uint32_t exit = find_exit(survey, block);
    for (uint32_t at = find_body(survey, block); at < exit && !survey->failed; at++) {
        SpvOp op = survey->module->instructions.items[at].op;
        if (op == SpvOpFunctionCall || op_ends_invocation(op)) {
            split_stretch(survey, at + 1, at);
        } else if (op == SpvOpControlBarrier || outline->classes[at] == CLASS_TRACE) {
            split_stretch(survey, at, at);
            split_stretch(survey, at + 1, at + 1);
        }
    }
    if (!survey->failed && !runs_on(survey, block)) {
        close_stretch(survey, block->position + block->count, exit);
        lend_counter(survey, &survey->module->instructions.items[exit]);
    }
}

static void add_blocks(Survey *survey, const Instruction *entry) {
    const Module *module = survey->module;
    Block block = {0};
    uint32_t reach = 0;

    array_each (each, &module->instructions) {
        uint32_t position = position_of(module, each);
        bool ends_block =
            each->op == SpvOpLabel || each->op == SpvOpFunction || each->op == SpvOpFunctionEnd;
        if (ends_block && block.position && !survey->failed) {
            block.count = position - block.position;
            add_block(survey, &block, reach - 1 + survey->places[block.position].depth);
            block.position = 0;
        }

        if (each->op == SpvOpFunction || each->op == SpvOpFunctionEnd) {
            block.function = operand(each, 2);
            reach = survey->places[position].reach;
        } else if (each->op == SpvOpLabel && reach) {
            block.label = operand(each, 1);
            block.position = position;
        }
        if (each->op == SpvOpFunction && block.function == entry_function(entry)) {
            survey->outline->entry_stretch = (uint32_t)survey->outline->stretches.count;
        }
    }
}

// An intersection shader can be ended from outside, and would take its sums with it.
static void assign_slots(Outline *outline, const Instruction *entry) {
    bool may_keep = entry_model(entry) != SpvExecutionModelIntersectionKHR;
    uint32_t next = CLOCK_SLOT + 1;
    outline->kept_slots = may_keep ? next : 0;

    for (uint32_t depth = 2 * DEEPEST; depth-- > 0;) {
        array_each (stretch, &outline->stretches) {
            stretch->slot = stretch->depth == depth ? next++ : stretch->slot;
        }
        if (may_keep && depth > 0) {
            outline->kept_slots = (uint32_t)smaller(next, MOST_KEPT_SLOTS);
        }
    }
}

static bool classify(Outline *outline, const Module *module) {
    bool *in_memory = find_memory_pointers(module);
    outline->classes = calloc(module->instructions.count, sizeof *outline->classes);
    bool has_room = in_memory && outline->classes;

    for (size_t at = 0; has_room && at < module->instructions.count; at++) {
        outline->classes[at] = class_of(module, in_memory, &module->instructions.items[at]);
    }
    free(in_memory);
    return has_room;
}

bool outline_make(Outline *outline, const Module *module, const Instruction *entry) {
    *outline = (Outline){.entry_stretch = UINT32_MAX};
    Survey survey = {
        .outline = outline,
        .module = module,
        .places = calloc(module->instructions.count + 1, sizeof(Place)),
    };

    if (flow_make(&survey.flow, module, entry) && survey.places && classify(outline, module)) {
        find_meetings(&survey);
        find_depths(&survey);
        place_of(&survey, entry_function(entry))->reach = 1;
        while (spread_reach(&survey)) {
        }
        add_blocks(&survey, entry);
        assign_slots(outline, entry);
    }
    flow_free(&survey.flow);
    free(survey.places);
    return !survey.failed && outline->entry_stretch < outline->stretches.count;
}

void outline_free(Outline *outline) {
    array_free(&outline->blocks);
    array_free(&outline->stretches);
    free(outline->classes);
}
