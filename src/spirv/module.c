#include "spirv/module.h"

#include <string.h>

enum {
    HEADER_WORDS = 5,
    BOUND_WORD = 3
};

// A module that is cut short between two instructions lacks the end of a function.
static bool ends_whole(const Module *module) {
    SpvOp last = SpvOpFunction;
    array_each (instruction, &module->instructions) {
        bool is_bracket = instruction->op == SpvOpFunction || instruction->op == SpvOpFunctionEnd;
        last = is_bracket ? instruction->op : last;
    }
    return last == SpvOpFunctionEnd;
}

static uint32_t id_defined_by(const Instruction *instruction) {
    switch (instruction->op) {
    case SpvOpString:
    case SpvOpExtInstImport:
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
    case SpvOpTypeVector:
    case SpvOpTypePointer:
    case SpvOpLabel:
        return operand(instruction, 1);
    case SpvOpConstant:
    case SpvOpVariable:
    case SpvOpExtInst:
    case SpvOpFunction:
        return operand(instruction, 2);
    default:
        return 0;
    }
}

static bool index_definitions(Module *module) {
    uint32_t bound = module->header[BOUND_WORD];
    module->definitions = calloc((size_t)bound + 1, sizeof *module->definitions);
    if (!module->definitions) {
        return false;
    }

    array_each (instruction, &module->instructions) {
        uint32_t id = id_defined_by(instruction);
        if (id && id < bound) {
            module->definitions[id] = position_of(module, instruction) + 1;
        }
    }
    return true;
}

bool module_parse(Module *module, const uint32_t *words, size_t count) {
    *module = (Module){.header = words};
    if (count < HEADER_WORDS || words[0] != SpvMagicNumber || words[BOUND_WORD] > LARGEST_BOUND) {
        return false;
    }
    module->next_id = words[BOUND_WORD];

    for (size_t at = HEADER_WORDS; at < count;) {
        Instruction instruction = {words + at, words[at] >> SpvWordCountShift,
                                   words[at] & SpvOpCodeMask};
        if (instruction.length == 0 || instruction.length > count - at ||
            !array_try_add(&module->instructions, instruction)) {
            return false;
        }
        at += instruction.length;
    }
    return ends_whole(module) && index_definitions(module);
}

void module_free(Module *module) {
    array_free(&module->instructions);
    free(module->definitions);
    for (Section section = 0; section < SECTION_COUNT; section++) {
        array_free(&module->added[section]);
    }
}

const char *operand_text(const Instruction *instruction, uint32_t index) {
    bool ends = index < instruction->length &&
                memchr(instruction->words + index, 0, (instruction->length - index) * sizeof index);
    return ends ? (const char *)(instruction->words + index) : "";
}

const Instruction *definition_of(const Module *module, uint32_t id) {
    static const Instruction none = {.op = SpvOpNop};
    uint32_t place = id < module->header[BOUND_WORD] ? module->definitions[id] : 0;
    return place ? &module->instructions.items[place - 1] : &none;
}

bool module_has_op(const Module *module, bool (*matches)(SpvOp op)) {
    array_each (instruction, &module->instructions) {
        if (matches(instruction->op)) {
            return true;
        }
    }
    return false;
}

void words_add(Module *module, Words *words, const uint32_t *more, size_t count) {
    if (!array_try_reserve(words, words->count + count)) {
        module->failed = true;
    } else if (count) {
        memcpy(words->items + words->count, more, count * sizeof *more);
        words->count += count;
    }
}

void words_add_instruction(Module *module, Words *words, SpvOp op, const uint32_t *operands,
                           size_t count) {
    words_add(module, words, WORDS((uint32_t)(count + 1) << SpvWordCountShift | op));
    words_add(module, words, operands, count);
}

uint32_t module_add_value(Module *module, Section section, SpvOp op, uint32_t type,
                          const uint32_t *operands, size_t count) {
    uint32_t id = module_new_id(module);
    words_add(module, &module->added[section],
              WORDS((uint32_t)(count + 3) << SpvWordCountShift | op, type, id));
    words_add(module, &module->added[section], operands, count);
    return id;
}

static bool declares_type(const uint32_t *words, SpvOp op, const uint32_t *operands, size_t count) {
    return words[0] == ((uint32_t)(count + 2) << SpvWordCountShift | op) &&
           (count == 0 || memcmp(words + 2, operands, count * sizeof *operands) == 0);
}

uint32_t module_type(Module *module, SpvOp op, const uint32_t *operands, size_t count) {
    array_each (instruction, &module->instructions) {
        if (declares_type(instruction->words, op, operands, count)) {
            return instruction->words[1];
        }
    }

    const Words *added = &module->added[SECTION_GLOBALS];
    for (size_t at = 0; !module->failed && at < added->count;
         at += added->items[at] >> SpvWordCountShift) {
        if (declares_type(added->items + at, op, operands, count)) {
            return added->items[at + 1];
        }
    }

    uint32_t id = module_new_id(module);
    words_add(module, &module->added[SECTION_GLOBALS],
              WORDS((uint32_t)(count + 2) << SpvWordCountShift | op, id));
    words_add(module, &module->added[SECTION_GLOBALS], operands, count);
    return id;
}

bool module_has_capability(const Module *module, SpvCapability capability) {
    array_each (instruction, &module->instructions) {
        if (instruction->op == SpvOpCapability && operand(instruction, 1) == capability) {
            return true;
        }
    }
    return false;
}

void module_require_capability(Module *module, SpvCapability capability) {
    if (!module_has_capability(module, capability)) {
        EMIT(module, SECTION_CAPABILITIES, SpvOpCapability, capability);
    }
}

// Adds an instruction whose operands are an id, unless that is 0, and a name of ours.
static void add_named(Module *module, Section section, SpvOp op, uint32_t id, const char *name) {
    uint32_t operands[16] = {id};
    size_t first = id != 0;
    size_t length = strnlen(name, sizeof operands - sizeof id - 1);
    memcpy(operands + first, name, length);
    words_add_instruction(module, &module->added[section], op, operands, first + length / 4 + 1);
}

// Declaring an extension twice is harmless.
void module_require_extension(Module *module, const char *name) {
    add_named(module, SECTION_EXTENSIONS, SpvOpExtension, 0, name);
}

uint32_t module_import(Module *module, const char *name) {
    array_each (instruction, &module->instructions) {
        if (instruction->op == SpvOpExtInstImport &&
            strcmp(operand_text(instruction, 2), name) == 0) {
            return operand(instruction, 1);
        }
    }

    uint32_t id = module_new_id(module);
    add_named(module, SECTION_IMPORTS, SpvOpExtInstImport, id, name);
    return id;
}

// The earliest section that an instruction can be in.
static Section section_of(SpvOp op) {
    switch (op) {
    case SpvOpCapability:
        return SECTION_CAPABILITIES;
    case SpvOpExtension:
        return SECTION_EXTENSIONS;
    case SpvOpExtInstImport:
        return SECTION_IMPORTS;
    case SpvOpMemoryModel:
    case SpvOpEntryPoint:
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId:
        return SECTION_MODES;
    case SpvOpString:
    case SpvOpSource:
    case SpvOpSourceContinued:
    case SpvOpSourceExtension:
    case SpvOpName:
    case SpvOpMemberName:
    case SpvOpModuleProcessed:
    case SpvOpDecorate:
    case SpvOpDecorateId:
    case SpvOpDecorateString:
    case SpvOpMemberDecorate:
    case SpvOpMemberDecorateString:
    case SpvOpDecorationGroup:
    case SpvOpGroupDecorate:
    case SpvOpGroupMemberDecorate:
        return SECTION_ANNOTATIONS;
    case SpvOpFunction:
        return SECTION_FUNCTIONS;
    default:
        return SECTION_GLOBALS;
    }
}

static void finish_sections(Module *module, Section *current, Section next, Words *output) {
    for (; *current < next; ++*current) {
        words_add(module, output, module->added[*current].items, module->added[*current].count);
    }
}

bool module_write(Module *module, Rewrite *rewrite, void *context, Words *output) {
    Section current = 0;
    words_add(module, output, module->header, HEADER_WORDS);

    array_each (instruction, &module->instructions) {
        finish_sections(module, &current, section_of(instruction->op), output);
        if (!rewrite(context, instruction, output)) {
            words_add(module, output, instruction->words, instruction->length);
        }
    }
    finish_sections(module, &current, SECTION_COUNT, output);

    if (!module->failed) {
        output->items[BOUND_WORD] = module->next_id;
    }
    return !module->failed;
}
