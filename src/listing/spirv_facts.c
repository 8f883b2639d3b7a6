#include "listing/spirv.h"

static bool is_model_of(uint32_t model, const char *stage) {
    static const struct {
        SpvExecutionModel model;
        const char *stage;
    } stages[] = {
        {SpvExecutionModelVertex, "vertex"},
        {SpvExecutionModelTessellationControl, "tessellation_control"},
        {SpvExecutionModelTessellationEvaluation, "tessellation_evaluation"},
        {SpvExecutionModelGeometry, "geometry"},
        {SpvExecutionModelFragment, "fragment"},
        {SpvExecutionModelGLCompute, "compute"},
        {SpvExecutionModelKernel, "compute"},
        {SpvExecutionModelTaskNV, "task"},
        {SpvExecutionModelTaskEXT, "task"},
        {SpvExecutionModelMeshNV, "mesh"},
        {SpvExecutionModelMeshEXT, "mesh"},
        {SpvExecutionModelRayGenerationKHR, "raygen"},
        {SpvExecutionModelIntersectionKHR, "intersection"},
        {SpvExecutionModelAnyHitKHR, "any_hit"},
        {SpvExecutionModelClosestHitKHR, "closest_hit"},
        {SpvExecutionModelMissKHR, "miss"},
        {SpvExecutionModelCallableKHR, "callable"},
    };
    for (size_t index = 0; index < COUNT_OF(stages); index++) {
        if (stages[index].model == model) {
            return strcmp(stages[index].stage, stage) == 0;
        }
    }
    return false;
}

const Instruction *spirv_entry_point(const Module *module, const char *stage, const char *name) {
    array_each (instruction, &module->instructions) {
        if (instruction->op == SpvOpEntryPoint && is_model_of(operand(instruction, 1), stage) &&
            strcmp(operand_text(instruction, 3), name) == 0) {
            return instruction;
        }
    }
    return NULL;
}

const char *spirv_function_name(Arena *arena, const Module *module, uint32_t id) {
    array_each (instruction, &module->instructions) {
        if (instruction->op == SpvOpName && operand(instruction, 1) == id) {
            const char *name = operand_text(instruction, 2);
            return arena_copy(arena, name, strcspn(name, "("));
        }
    }
    return NULL;
}

bool spirv_has_ray_queries(const Module *module) {
    array_each (instruction, &module->instructions) {
        if (instruction->op == SpvOpRayQueryInitializeKHR) {
            return true;
        }
    }
    return false;
}

// The first instruction of that kind with that value in an operand, and `second` in the next
// unless it is ANY.
#define ANY UINT32_MAX
static const Instruction *find(const Module *module, SpvOp op, uint32_t index, uint32_t value,
                               uint32_t second) {
    array_each (instruction, &module->instructions) {
        if (instruction->op == op && operand(instruction, index) == value &&
            (second == ANY || operand(instruction, index + 1) == second)) {
            return instruction;
        }
    }
    return NULL;
}

static int64_t constant_value(const Module *module, uint32_t id, Specialise *specialise,
                              const void *context) {
    const Instruction *fixed = find(module, SpvOpConstant, 2, id, ANY);
    const Instruction *open = find(module, SpvOpSpecConstant, 2, id, ANY);
    const Instruction *number = find(module, SpvOpDecorate, 1, id, SpvDecorationSpecId);
    if (open && number) {
        return specialise(context, operand(number, 3), operand(open, 3));
    }
    return fixed || open ? operand(fixed ? fixed : open, 3) : 0;
}

// A constant that is decorated as the workgroup's size overrides the execution modes. All three
// forms have the sides from their third operand on.
static const Instruction *find_sides(const Module *module, uint32_t entry) {
    const Instruction *built_in =
        find(module, SpvOpDecorate, 2, SpvDecorationBuiltIn, SpvBuiltInWorkgroupSize);
    uint32_t constant = built_in ? operand(built_in, 1) : 0;

    const Instruction *forms[] = {
        find(module, SpvOpSpecConstantComposite, 2, constant, ANY),
        find(module, SpvOpConstantComposite, 2, constant, ANY),
        find(module, SpvOpExecutionModeId, 1, entry, SpvExecutionModeLocalSizeId),
        find(module, SpvOpExecutionMode, 1, entry, SpvExecutionModeLocalSize),
    };
    for (size_t index = 0; index < COUNT_OF(forms); index++) {
        if (forms[index]) {
            return forms[index];
        }
    }
    return NULL;
}

int64_t spirv_group_size(const Module *module, const Instruction *entry_point,
                         Specialise *specialise, const void *context) {
    enum {
        LONGEST_SIDE = 1 << 16
    };
    const Instruction *sides = find_sides(module, operand(entry_point, 2));
    int64_t size = sides != NULL;

    for (uint32_t index = 3; size && index < 6; index++) {
        int64_t side = sides->op == SpvOpExecutionMode
                           ? operand(sides, index)
                           : constant_value(module, operand(sides, index), specialise, context);
        size = side > 0 && side <= LONGEST_SIDE ? size * side : 0;
    }
    return size;
}
