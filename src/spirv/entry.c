#include "spirv/entry.h"

#include <string.h>

enum {
    NAME_WORD = 3
};

const Instruction *find_entry(const Module *module, SpvExecutionModel model, const char *name) {
    array_each (entry, &module->instructions) {
        if (entry->op == SpvOpEntryPoint && entry->length > NAME_WORD &&
            entry_model(entry) == model && strcmp(operand_text(entry, NAME_WORD), name) == 0) {
            return entry;
        }
    }
    return NULL;
}

static bool is_in_interface(const Instruction *entry, uint32_t variable) {
    size_t name_words = strlen(operand_text(entry, NAME_WORD)) / sizeof(uint32_t) + 1;
    for (size_t index = NAME_WORD + name_words; index < entry->length; index++) {
        if (entry->words[index] == variable) {
            return true;
        }
    }
    return false;
}

uint32_t find_built_in(const Module *module, const Instruction *entry, SpvBuiltIn built_in) {
    array_each (each, &module->instructions) {
        if (each->op == SpvOpDecorate && operand(each, 2) == SpvDecorationBuiltIn &&
            operand(each, 3) == built_in && is_in_interface(entry, operand(each, 1))) {
            return operand(each, 1);
        }
        if (each->op == SpvOpMemberDecorate && operand(each, 3) == SpvDecorationBuiltIn &&
            operand(each, 4) == built_in) {
            return BUILT_IN_MEMBER;
        }
    }
    return 0;
}

static bool sets_mode(const Instruction *each, const Instruction *entry, SpvExecutionMode mode) {
    return each->op == SpvOpExecutionMode && operand(each, 1) == entry_function(entry) &&
           operand(each, 2) == mode;
}

bool has_execution_mode(const Module *module, const Instruction *entry, SpvExecutionMode mode) {
    array_each (each, &module->instructions) {
        if (sets_mode(each, entry, mode)) {
            return true;
        }
    }
    return false;
}

bool rounds_floats_to_zero(const Module *module, const Instruction *entry) {
    array_each (each, &module->instructions) {
        if (sets_mode(each, entry, SpvExecutionModeRoundingModeRTZ) && operand(each, 3) == 32) {
            return true;
        }
    }
    return false;
}
