#include "spirv/lines.h"

#include "base/parse.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

// The words of an extended instruction.
enum {
    SET_WORD = 3,
    NUMBER_WORD = 4,
    FIRST_OPERAND = 5
};

static bool is_debug_info(const Module *module, const Instruction *instruction, uint32_t number) {
    return instruction->op == SpvOpExtInst && operand(instruction, NUMBER_WORD) == number &&
           starts_with(operand_text(definition_of(module, operand(instruction, SET_WORD)), 2),
                       "NonSemantic.Shader.DebugInfo.");
}

static const char *string_of(const Module *module, uint32_t id) {
    return operand_text(definition_of(module, id), 2);
}

void source_line_follow(SourceLine *current, const Module *module, const Instruction *instruction) {
    if (instruction->op == SpvOpLine) {
        *current =
            (SourceLine){string_of(module, operand(instruction, 1)), operand(instruction, 2)};
    } else if (is_debug_info(module, instruction, NonSemanticShaderDebugInfo100DebugLine)) {
        const Instruction *source = definition_of(module, operand(instruction, FIRST_OPERAND));
        const Instruction *line = definition_of(module, operand(instruction, FIRST_OPERAND + 1));
        *current =
            (SourceLine){string_of(module, operand(source, FIRST_OPERAND)), operand(line, 3)};
    } else if (instruction->op == SpvOpNoLine || instruction->op == SpvOpFunctionEnd ||
               is_debug_info(module, instruction, NonSemanticShaderDebugInfo100DebugNoLine)) {
        *current = (SourceLine){0};
    }
}
