#include "spirv/fragment.h"

#include "spirv/classes.h"
#include "spirv/entry.h"

// These are newer than the oldest headers that Strobo builds with.
enum {
    CAPABILITY_DEPTH_TILE_READS = 4167,
    CAPABILITY_STENCIL_TILE_READS = 4168
};

static bool op_writes(SpvOp op) {
    return op == SpvOpImageWrite || (op_is_atomic(op) && op != SpvOpAtomicLoad);
}

static bool writes_memory(const Module *module) {
    bool *in_memory = find_memory_pointers(module);
    bool writes = !in_memory || module_has_op(module, op_writes);

    array_each (each, &module->instructions) {
        bool stores = each->op == SpvOpStore || each->op == SpvOpCopyMemory;
        writes = writes || (stores && class_of(module, in_memory, each) == CLASS_MEMORY);
    }
    free(in_memory);
    return writes;
}

static bool reads_attachments(const Module *module) {
    return module_has_capability(module, SpvCapabilityInputAttachment) ||
           module_has_capability(module, (SpvCapability)CAPABILITY_DEPTH_TILE_READS) ||
           module_has_capability(module, (SpvCapability)CAPABILITY_STENCIL_TILE_READS);
}

// The mask that a shader reads is from before the tests, whenever they run.
static bool sets_sample_mask(const Module *module) {
    array_each (each, &module->instructions) {
        if (each->op == SpvOpDecorate && operand(each, 2) == SpvDecorationBuiltIn &&
            operand(each, 3) == SpvBuiltInSampleMask &&
            operand(definition_of(module, operand(each, 1)), 3) != SpvStorageClassInput) {
            return true;
        }
    }
    return false;
}

EarlyTests choose_early_tests(const Module *module, const Instruction *entry, FragmentState state) {
    if (entry_model(entry) != SpvExecutionModelFragment ||
        has_execution_mode(module, entry, SpvExecutionModeEarlyFragmentTests) ||
        find_built_in(module, entry, SpvBuiltInFragDepth) ||
        find_built_in(module, entry, SpvBuiltInFragStencilRefEXT) || writes_memory(module)) {
        return TESTS_AS_WRITTEN;
    }

    bool may_drop = !state.keeps_coverage || module_has_op(module, op_discards) ||
                    sets_sample_mask(module) ||
                    find_built_in(module, entry, SpvBuiltInSampleMask) == BUILT_IN_MEMBER;
    if (!may_drop && !reads_attachments(module)) {
        return TESTS_EARLY;
    }
    return state.tests_only_read ? TESTS_EARLY_IF_READ_ONLY : TESTS_AS_WRITTEN;
}
