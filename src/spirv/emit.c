#include "spirv/emit.h"

static uint32_t new_id(Weaver *weaver) {
    return module_new_id(&weaver->module);
}

uint32_t emit_truth(Weaver *weaver, bool truth) {
    return module_add_value(&weaver->module, SECTION_GLOBALS,
                            truth ? SpvOpConstantTrue : SpvOpConstantFalse, weaver->types.boolean,
                            NULL, 0);
}

uint32_t emit_function(Weaver *weaver, uint32_t *parameter) {
    const WeaverTypes *types = &weaver->types;
    uint32_t signature = parameter ? TYPE(SpvOpTypeFunction, types->nothing, types->word)
                                   : TYPE(SpvOpTypeFunction, types->nothing);
    uint32_t function =
        VALUE(SpvOpFunction, types->nothing, SpvFunctionControlInlineMask, signature);

    if (parameter) {
        *parameter = new_id(weaver);
        STATEMENT(SpvOpFunctionParameter, types->word, *parameter);
    }
    STATEMENT(SpvOpLabel, new_id(weaver));
    return function;
}

void emit_function_end(Weaver *weaver) {
    Module *module = &weaver->module;
    words_add_instruction(module, &module->added[SECTION_FUNCTIONS], SpvOpReturn, NULL, 0);
    words_add_instruction(module, &module->added[SECTION_FUNCTIONS], SpvOpFunctionEnd, NULL, 0);
}

static void go_to(Weaver *weaver, uint32_t target, uint32_t next_block) {
    STATEMENT(SpvOpBranch, target);
    STATEMENT(SpvOpLabel, next_block);
}

Choice emit_if(Weaver *weaver, uint32_t condition) {
    uint32_t body = new_id(weaver);
    Choice choice = {.otherwise = new_id(weaver)};
    choice.after = new_id(weaver);

    STATEMENT(SpvOpSelectionMerge, choice.after, SpvSelectionControlMaskNone);
    STATEMENT(SpvOpBranchConditional, condition, body, choice.otherwise);
    STATEMENT(SpvOpLabel, body);
    return choice;
}

void emit_else(Weaver *weaver, Choice *choice) {
    go_to(weaver, choice->after, choice->otherwise);
    choice->otherwise = 0;
}

void emit_end_if(Weaver *weaver, Choice choice) {
    if (choice.otherwise) {
        emit_else(weaver, &choice);
    }
    go_to(weaver, choice.after, choice.after);
}

Loop emit_do(Weaver *weaver) {
    uint32_t body = new_id(weaver);
    Loop loop = {.header = new_id(weaver)};
    loop.latch = new_id(weaver);
    loop.after = new_id(weaver);

    go_to(weaver, loop.header, loop.header);
    STATEMENT(SpvOpLoopMerge, loop.after, loop.latch, SpvLoopControlMaskNone);
    go_to(weaver, body, body);
    return loop;
}

void emit_while(Weaver *weaver, Loop loop, uint32_t repeats) {
    go_to(weaver, loop.latch, loop.latch);
    STATEMENT(SpvOpBranchConditional, repeats, loop.header, loop.after);
    STATEMENT(SpvOpLabel, loop.after);
}

uint32_t emit_clock(Weaver *weaver, SpvScope scope) {
    return MATH(CompositeExtract, VALUE(SpvOpReadClockKHR, weaver->types.pair, WORD(scope)), 0);
}

uint32_t emit_address(Weaver *weaver, uint64_t address) {
    return GLOBAL(SpvOpConstantComposite, weaver->types.pair, WORD(address), WORD(address >> 32));
}

uint32_t emit_offset(Weaver *weaver, uint32_t address, uint32_t bytes) {
    uint32_t low = MATH(IAdd, MATH(CompositeExtract, address, 0), bytes);
    uint32_t carry = MATH(Select, TRUTH(ULessThan, low, bytes), WORD(1), WORD(0));
    uint32_t high = MATH(IAdd, MATH(CompositeExtract, address, 1), carry);
    return VALUE(SpvOpCompositeConstruct, weaver->types.pair, low, high);
}

static uint32_t point_at(Weaver *weaver, uint32_t type, uint32_t address) {
    return VALUE(SpvOpBitcast, TYPE(SpvOpTypePointer, SpvStorageClassPhysicalStorageBuffer, type),
                 address);
}

static uint32_t alignment_of(const Weaver *weaver, uint32_t type) {
    return type == weaver->types.quad ? 16 : type == weaver->types.pair ? 8 : 4;
}

uint32_t emit_read(Weaver *weaver, uint32_t type, uint32_t address) {
    return VALUE(SpvOpLoad, type, point_at(weaver, type, address), SpvMemoryAccessAlignedMask,
                 alignment_of(weaver, type));
}

void emit_write(Weaver *weaver, uint32_t type, uint32_t address, uint32_t value) {
    STATEMENT(SpvOpStore, point_at(weaver, type, address), value, SpvMemoryAccessAlignedMask,
              alignment_of(weaver, type));
}

uint32_t emit_atomic(Weaver *weaver, SpvOp op, uint32_t address, uint32_t operand) {
    return VALUE(op, weaver->types.word, point_at(weaver, weaver->types.word, address),
                 weaver->atomic_scope, WORD(SpvMemorySemanticsMaskNone), operand);
}

uint32_t emit_atomic_add(Weaver *weaver, uint32_t address, uint32_t amount) {
    return emit_atomic(weaver, SpvOpAtomicIAdd, address, amount);
}

void emit_wide_add(Weaver *weaver, uint32_t address, uint32_t low, uint32_t high) {
    module_require_capability(&weaver->module, SpvCapabilityInt64);
    module_require_capability(&weaver->module, SpvCapabilityInt64Atomics);
    uint32_t wide = TYPE(SpvOpTypeInt, 64, 0);

    uint32_t amount = VALUE(SpvOpCompositeConstruct, weaver->types.pair, low, high);
    VALUE(SpvOpAtomicIAdd, wide, point_at(weaver, wide, address), weaver->atomic_scope,
          WORD(SpvMemorySemanticsMaskNone), VALUE(SpvOpBitcast, wide, amount));
}

uint32_t emit_is_leader(Weaver *weaver) {
    return weaver->source->has_subgroups ? TRUTH(GroupNonUniformElect, WORD(SpvScopeSubgroup))
                                         : emit_truth(weaver, true);
}

uint32_t emit_leader_value(Weaver *weaver, uint32_t word) {
    return weaver->source->has_subgroups
               ? MATH(GroupNonUniformBroadcastFirst, WORD(SpvScopeSubgroup), word)
               : word;
}

uint32_t emit_count_lanes(Weaver *weaver, uint32_t truth) {
    if (!weaver->source->has_subgroups) {
        return MATH(Select, truth, WORD(1), WORD(0));
    }

    uint32_t scope = WORD(SpvScopeSubgroup);
    uint32_t ballot = VALUE(SpvOpGroupNonUniformBallot, weaver->types.quad, scope, truth);
    return MATH(GroupNonUniformBallotBitCount, scope, SpvGroupOperationReduce, ballot);
}

uint32_t emit_reduce(Weaver *weaver, SpvOp op, uint32_t word) {
    return weaver->source->has_subgroups ? VALUE(op, weaver->types.word, WORD(SpvScopeSubgroup),
                                                 SpvGroupOperationReduce, word)
                                         : word;
}
