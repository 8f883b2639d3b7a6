#include "spirv/fragment.h"

#include <string.h>

enum {
    NAME_WORD = 3
};

static size_t name_length(const Instruction *entry) {
    return strnlen((const char *)(entry->words + NAME_WORD),
                   (entry->length - NAME_WORD) * sizeof(uint32_t));
}

static uint32_t interface_start(const Instruction *entry) {
    return NAME_WORD + (uint32_t)name_length(entry) / 4 + 1;
}

const Instruction *find_fragment_entry(const Module *module, const char *name) {
    array_each (entry, &module->instructions) {
        if (entry->op == SpvOpEntryPoint && entry->length > NAME_WORD &&
            entry->words[1] == SpvExecutionModelFragment &&
            interface_start(entry) <= entry->length &&
            strcmp((const char *)(entry->words + NAME_WORD), name) == 0) {
            return entry;
        }
    }
    return NULL;
}

static bool is_in_interface(const Instruction *entry, uint32_t variable) {
    for (uint32_t index = interface_start(entry); index < entry->length; index++) {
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
            return UINT32_MAX;
        }
    }
    return 0;
}

bool has_execution_mode(const Module *module, uint32_t function, SpvExecutionMode mode) {
    array_each (each, &module->instructions) {
        if (each->op == SpvOpExecutionMode && operand(each, 1) == function &&
            operand(each, 2) == mode) {
            return true;
        }
    }
    return false;
}

static bool has_effect(SpvOp op) {
    return op == SpvOpKill || op == SpvOpTerminateInvocation ||
           op == SpvOpDemoteToHelperInvocationEXT || op == SpvOpImageWrite ||
           (op >= SpvOpAtomicStore && op <= SpvOpAtomicXor) || op == SpvOpAtomicFAddEXT ||
           op == SpvOpAtomicFMinEXT || op == SpvOpAtomicFMaxEXT;
}

static bool is_buffer_class(uint32_t storage) {
    return storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer ||
           storage == SpvStorageClassPhysicalStorageBuffer;
}

// `in_buffer` marks the pointer types into buffers, and then the values that have such a type. A
// value's type is its instruction's first operand, and comes before it in the module.
static bool stores_to_buffer(const Module *module, bool *in_buffer) {
    uint32_t bound = module->header[3];
    array_each (each, &module->instructions) {
        uint32_t first = operand(each, 1) < bound ? operand(each, 1) : 0;
        uint32_t second = operand(each, 2) < bound ? operand(each, 2) : 0;

        if (each->op == SpvOpTypePointer) {
            in_buffer[first] = is_buffer_class(operand(each, 2));
        } else if (each->op == SpvOpStore || each->op == SpvOpCopyMemory) {
            if (in_buffer[first]) {
                return true;
            }
        } else if (in_buffer[first]) {
            in_buffer[second] = true;
        }
    }
    return false;
}

// These are newer than the oldest headers that Strobo builds with.
enum {
    CAPABILITY_DEPTH_TILE_READS = 4167,
    CAPABILITY_STENCIL_TILE_READS = 4168
};

static bool reads_attachments(const Module *module) {
    return module_has_capability(module, SpvCapabilityInputAttachment) ||
           module_has_capability(module, (SpvCapability)CAPABILITY_DEPTH_TILE_READS) ||
           module_has_capability(module, (SpvCapability)CAPABILITY_STENCIL_TILE_READS);
}

bool allows_early_tests(const Module *module, const Instruction *entry) {
    array_each (each, &module->instructions) {
        if (has_effect(each->op)) {
            return false;
        }
    }
    if (find_built_in(module, entry, SpvBuiltInFragDepth) ||
        find_built_in(module, entry, SpvBuiltInFragStencilRefEXT) ||
        find_built_in(module, entry, SpvBuiltInSampleMask) || reads_attachments(module)) {
        return false;
    }

    bool *in_buffer = calloc((size_t)module->header[3] + 1, sizeof *in_buffer);
    bool allows = in_buffer && !stores_to_buffer(module, in_buffer);
    free(in_buffer);
    return allows;
}
