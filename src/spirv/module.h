// A SPIR-V module as a list of instructions to read, and additions to weave into a copy of it.
// Nothing here ends the process: when memory runs out, the editor fails as a whole.
#pragma once

#include "base/array.h"

#include <spirv/unified1/spirv.h>
#include <stdint.h>

enum {
    LARGEST_BOUND = 0x3FFFFF // of ids, by the specification's universal limits
};

typedef Array(uint32_t) Words;

typedef struct {
    const uint32_t *words; // the first holds the opcode and the length
    uint32_t length;
    SpvOp op;
} Instruction;

// The parts of a module's logical layout that instructions can be added to the end of.
typedef enum {
    SECTION_CAPABILITIES,
    SECTION_EXTENSIONS,
    SECTION_IMPORTS,
    SECTION_MODES,       // the memory model, entry points and execution modes
    SECTION_ANNOTATIONS, // debug names too
    SECTION_GLOBALS,
    SECTION_FUNCTIONS,
    SECTION_COUNT,
} Section;

typedef struct {
    const uint32_t *header;
    Array(Instruction) instructions;
    uint32_t *definitions; // by id: a position among the instructions, plus one
    uint32_t next_id;
    Words added[SECTION_COUNT];
    bool failed;
} Module;

// False unless the words are well-formed instructions that make whole functions. module_free() is
// due either way. The words must outlive the module.
bool module_parse(Module *module, const uint32_t *words, size_t count);
void module_free(Module *module);

// The module's own ids are below this.
static inline uint32_t module_bound(const Module *module) {
    return module->header[3];
}

static inline uint32_t module_new_id(Module *module) {
    return module->next_id++;
}

// A word of an instruction, from 1; 0 if it is too short.
static inline uint32_t operand(const Instruction *instruction, uint32_t index) {
    return index < instruction->length ? instruction->words[index] : 0;
}

// The string that starts at a word of an instruction; "" if it does not end there.
const char *operand_text(const Instruction *instruction, uint32_t index);

// The string, import, constant, variable, extended instruction, function, label, or type of number,
// vector or pointer with that id. For any other, an instruction without operands.
const Instruction *definition_of(const Module *module, uint32_t id);

static inline uint32_t position_of(const Module *module, const Instruction *instruction) {
    return (uint32_t)(instruction - module->instructions.items);
}

bool module_has_op(const Module *module, bool (*matches)(SpvOp op));

void words_add(Module *module, Words *words, const uint32_t *more, size_t count);
void words_add_instruction(Module *module, Words *words, SpvOp op, const uint32_t *operands,
                           size_t count);

// Evaluates each argument once.
#define WORDS(...) (const uint32_t[]){__VA_ARGS__}, COUNT_OF(((const uint32_t[]){__VA_ARGS__}))

// As in EMIT(module, SECTION_FUNCTIONS, SpvOpStore, pointer, value).
#define EMIT(module, section, op, ...) \
    words_add_instruction(module, &(module)->added[section], op, WORDS(__VA_ARGS__))

// The same for an instruction with a result type. Returns its new id.
uint32_t module_add_value(Module *module, Section section, SpvOp op, uint32_t type,
                          const uint32_t *operands, size_t count);

// The id of a type, which is declared unless the module has it: most may not be declared twice.
uint32_t module_type(Module *module, SpvOp op, const uint32_t *operands, size_t count);

bool module_has_capability(const Module *module, SpvCapability capability);
void module_require_capability(Module *module, SpvCapability capability);
void module_require_extension(Module *module, const char *name);

// The id of a set of extended instructions.
uint32_t module_import(Module *module, const char *name);

// Writes the module with its additions. `rewrite` is offered each instruction, and either adds
// what takes its place and returns true, or leaves it to be copied.
typedef bool Rewrite(void *context, const Instruction *instruction, Words *output);
bool module_write(Module *module, Rewrite *rewrite, void *context, Words *output);
