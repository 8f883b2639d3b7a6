#include "spirv/flow.h"

#include "spirv/classes.h"
#include "spirv/entry.h"

// The first word that may name a label to go to, or the length if there is none.
static uint32_t first_target(const Instruction *instruction) {
    switch (instruction->op) {
    case SpvOpBranch:
        return 1;
    case SpvOpBranchConditional:
    case SpvOpSwitch:
        return 2;
    default:
        return instruction->length;
    }
}

// NULL if the word names none. A literal that is taken for a label only makes us more careful.
static const Instruction *label_named(const Module *module, uint32_t word) {
    const Instruction *found = definition_of(module, word);
    return found->length && found->op == SpvOpLabel ? found : NULL;
}

bool flow_make(Flow *flow, const Module *module, const Instruction *entry) {
    *flow = (Flow){
        .module = module,
        .branches = calloc(module->instructions.count, sizeof *flow->branches),
        .may_end_early = module_has_op(module, op_ends_invocation) ||
                         entry_model(entry) == SpvExecutionModelIntersectionKHR,
    };
    if (!flow->branches) {
        return false;
    }

    array_each (each, &module->instructions) {
        for (uint32_t index = first_target(each); index < each->length; index++) {
            const Instruction *label = label_named(module, each->words[index]);
            if (label) {
                flow->branches[position_of(module, label)]++;
            }
        }
    }
    return true;
}

void flow_free(Flow *flow) {
    free(flow->branches);
}

static bool may_leave(const Flow *flow, SpvOp op) {
    return op == SpvOpReturn || op == SpvOpReturnValue || op == SpvOpFunctionEnd ||
           op == SpvOpReportIntersectionKHR || op_ends_invocation(op) ||
           (op == SpvOpFunctionCall && flow->may_end_early);
}

// It looks at the instructions that lie between the two: none may lead out of them, and no other
// into them. Where a compiler orders blocks otherwise, the answer is no.
bool flow_rejoins(const Flow *flow, const Instruction *merge) {
    const Module *module = flow->module;
    const Instruction *end = label_named(module, operand(merge, 1));
    if (!end || end < merge) {
        return false;
    }

    uint32_t from_outside = flow->branches[position_of(module, end)];
    for (const Instruction *each = merge; each < end; each++) {
        if (may_leave(flow, each->op)) {
            return false;
        }

        from_outside += flow->branches[position_of(module, each)];
        for (uint32_t index = first_target(each); index < each->length; index++) {
            const Instruction *label = label_named(module, each->words[index]);
            if (label && (label < merge || label > end)) {
                return false;
            }
            from_outside -= label != NULL;
        }
    }
    return from_outside == 0;
}
