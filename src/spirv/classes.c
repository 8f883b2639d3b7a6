#include "spirv/classes.h"

#include "base/parse.h"

// These are newer than the oldest headers that Strobo builds with.
enum {
    OP_UNTYPED_VARIABLE = 4418,
    OP_FIRST_MATRIX = 4457,
    OP_LAST_MATRIX = 4459,
    OP_EXTENDED_WITH_FORWARD_REFERENCES = 4433
};

const char *class_name(InstructionClass kind) {
#define AS_NAME(constant, name, weight) name,
    static const char *const names[] = {INSTRUCTION_CLASSES(AS_NAME)};
    return names[kind];
}

uint32_t class_weight(InstructionClass kind) {
#define AS_WEIGHT(constant, name, weight) weight,
    static const uint32_t weights[] = {INSTRUCTION_CLASSES(AS_WEIGHT)};
    return weights[kind];
}

static bool is_among(uint32_t op, uint32_t first, uint32_t last) {
    return op >= first && op <= last;
}

bool op_spans_subgroup(SpvOp op) {
    return is_among(op, SpvOpGroupNonUniformElect, SpvOpGroupNonUniformQuadSwap) ||
           is_among(op, SpvOpSubgroupBallotKHR, SpvOpSubgroupFirstInvocationKHR) ||
           is_among(op, SpvOpSubgroupAllKHR, SpvOpSubgroupReadInvocationKHR);
}

bool op_is_atomic(SpvOp op) {
    return is_among(op, SpvOpAtomicLoad, SpvOpAtomicXor) || op == SpvOpAtomicFAddEXT ||
           op == SpvOpAtomicFMinEXT || op == SpvOpAtomicFMaxEXT;
}

bool op_traces_ray(SpvOp op) {
    return op == SpvOpTraceRayKHR || op == SpvOpTraceNV || op == SpvOpTraceMotionNV ||
           op == SpvOpTraceRayMotionNV || op == SpvOpHitObjectTraceRayNV ||
           op == SpvOpHitObjectTraceRayMotionNV;
}

bool op_discards(SpvOp op) {
    return op == SpvOpKill || op == SpvOpTerminateInvocation ||
           op == SpvOpDemoteToHelperInvocationEXT;
}

bool op_ends_invocation(SpvOp op) {
    return op_discards(op) || op == SpvOpIgnoreIntersectionKHR || op == SpvOpTerminateRayKHR ||
           op == SpvOpIgnoreIntersectionNV || op == SpvOpTerminateRayNV ||
           op == SpvOpEmitMeshTasksEXT;
}

static bool is_memory(uint32_t storage) {
    return storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer ||
           storage == SpvStorageClassPhysicalStorageBuffer || storage == SpvStorageClassWorkgroup;
}

// A value's type is its instruction's first operand, and comes before it in the module.
bool *find_memory_pointers(const Module *module) {
    uint32_t bound = module_bound(module);
    bool *in_memory = calloc((size_t)bound + 1, sizeof *in_memory);

    for (size_t at = 0; in_memory && at < module->instructions.count; at++) {
        const Instruction *each = &module->instructions.items[at];
        const Instruction *type = definition_of(module, operand(each, 1));
        if (type->op == SpvOpTypePointer && type < each && operand(each, 2) < bound) {
            in_memory[operand(each, 2)] = is_memory(operand(type, 2));
        }
    }
    return in_memory;
}

static InstructionClass class_of_op(SpvOp op) {
    if (op_is_atomic(op)) {
        return CLASS_ATOMIC;
    }
    if (op_traces_ray(op) || op == SpvOpExecuteCallableKHR || op == SpvOpExecuteCallableNV ||
        op == SpvOpReportIntersectionKHR || op == SpvOpHitObjectExecuteShaderNV) {
        return CLASS_TRACE;
    }
    if (is_among(op, SpvOpImageSampleImplicitLod, SpvOpImageWrite) ||
        is_among(op, SpvOpImageSparseSampleImplicitLod, SpvOpImageSparseDrefGather) ||
        op == SpvOpImageSparseRead) {
        return CLASS_TEXTURE;
    }
    if (is_among(op, SpvOpCooperativeMatrixLoadNV, SpvOpCooperativeMatrixMulAddNV) ||
        is_among(op, OP_FIRST_MATRIX, OP_LAST_MATRIX)) {
        return CLASS_MATRIX;
    }
    if (is_among(op, SpvOpRayQueryInitializeKHR, SpvOpRayQueryProceedKHR)) {
        return CLASS_RAY_QUERY;
    }
    if (op_spans_subgroup(op)) {
        return CLASS_SUBGROUP;
    }
    if (is_among(op, SpvOpUDiv, SpvOpFMod) ||
        is_among(op, SpvOpMatrixTimesScalar, SpvOpOuterProduct)) {
        return CLASS_FUNCTION;
    }
    if (is_among(op, SpvOpImageTexelPointer, SpvOpInBoundsPtrAccessChain) ||
        is_among(op, SpvOpVectorShuffle, SpvOpSampledImage) || op == SpvOpBitcast) {
        return CLASS_MOVE;
    }
    return op_ends_invocation(op) ? CLASS_CONTROL : CLASS_ARITHMETIC;
}

static InstructionClass class_of_access(const Module *module, const bool *in_memory,
                                        uint32_t pointer) {
    return pointer < module_bound(module) && in_memory[pointer] ? CLASS_MEMORY : CLASS_MOVE;
}

static InstructionClass class_of_extended(const Module *module, const Instruction *instruction) {
    const char *set = operand_text(definition_of(module, operand(instruction, 3)), 2);
    bool is_note = starts_with(set, "NonSemantic.") || starts_with(set, "OpenCL.DebugInfo");
    return is_note ? CLASS_NOTHING : CLASS_FUNCTION;
}

InstructionClass class_of(const Module *module, const bool *in_memory,
                          const Instruction *instruction) {
    switch ((uint32_t)instruction->op) {
    case SpvOpNop:
    case SpvOpUndef:
    case SpvOpLine:
    case SpvOpNoLine:
    case SpvOpVariable:
    case OP_UNTYPED_VARIABLE:
    case OP_EXTENDED_WITH_FORWARD_REFERENCES:
    case SpvOpPhi:
    case SpvOpLabel:
    case SpvOpLoopMerge:
    case SpvOpSelectionMerge:
    case SpvOpBranch:
    case SpvOpReturn:
    case SpvOpUnreachable:
        return CLASS_NOTHING;
    case SpvOpBranchConditional:
    case SpvOpSwitch:
    case SpvOpFunctionCall:
    case SpvOpReturnValue:
        return CLASS_CONTROL;
    case SpvOpControlBarrier:
    case SpvOpMemoryBarrier:
        return CLASS_BARRIER;
    case SpvOpLoad:
        return class_of_access(module, in_memory, operand(instruction, 3));
    case SpvOpStore:
    case SpvOpCopyMemory:
        return class_of_access(module, in_memory, operand(instruction, 1));
    case SpvOpExtInst:
        return class_of_extended(module, instruction);
    default:
        return class_of_op(instruction->op);
    }
}

bool op_leads_block(SpvOp op) {
    return op == SpvOpLabel || op == SpvOpPhi || op == SpvOpVariable ||
           (uint32_t)op == OP_UNTYPED_VARIABLE;
}
