#include "spirv/results.h"

#include "spirv/emit.h"

enum {
    MOST_RESULTS = 12
};

static bool is_number(const Instruction *type) {
    return (type->op == SpvOpTypeInt || type->op == SpvOpTypeFloat) && operand(type, 2) == 32;
}

static bool is_of_numbers(const Module *module, uint32_t type_id) {
    const Instruction *type = definition_of(module, type_id);
    return is_number(type) ||
           (type->op == SpvOpTypeVector && is_number(definition_of(module, operand(type, 2))));
}

// A literal that is taken for an id only makes one value more to wait for.
static void note_uses(const Module *module, ValueFacts *values, const Instruction *user) {
    uint32_t position = user->op == SpvOpPhi ? UINT32_MAX : position_of(module, user);
    for (uint32_t index = 1; user->op != SpvOpLine && index < user->length; index++) {
        uint32_t id = user->words[index];
        if (id < module_bound(module) && values[id].last_use < position) {
            values[id].last_use = position;
        }
    }
}

// Inside a function, a first operand that is a type is that of the instruction's result.
ValueFacts *survey_values(const Module *module) {
    uint32_t bound = module_bound(module);
    ValueFacts *values = calloc((size_t)bound + 1, sizeof *values);
    bool in_functions = false;

    for (size_t at = 0; values && at < module->instructions.count; at++) {
        const Instruction *each = &module->instructions.items[at];
        in_functions = in_functions || each->op == SpvOpFunction;
        if (in_functions && is_of_numbers(module, operand(each, 1)) && operand(each, 2) < bound) {
            values[operand(each, 2)].type = operand(each, 1);
        }
        if (in_functions) {
            note_uses(module, values, each);
        }
    }
    return values;
}

static uint32_t fold(Weaver *weaver, uint32_t digest, uint32_t value, uint32_t type_id) {
    const Instruction *type = definition_of(&weaver->module, type_id);
    bool is_vector = type->op == SpvOpTypeVector;
    uint32_t scalar = is_vector ? operand(type, 2) : type_id;

    for (uint32_t index = 0; index < (is_vector ? operand(type, 3) : 1) && index < 4; index++) {
        uint32_t part = is_vector ? VALUE(SpvOpCompositeExtract, scalar, value, index) : value;
        uint32_t bits = scalar == weaver->types.word ? part : MATH(Bitcast, part);
        digest = digest ? MATH(IAdd, digest, bits) : bits;
    }
    return digest;
}

// A result goes either to an instruction beyond the stretch or into a variable, where a later store
// may replace it.
static uint32_t result_of(const Module *module, const ValueFacts *values, const Instruction *each,
                          const Instruction *end) {
    uint32_t value = operand(each, 2) < module_bound(module) ? operand(each, 2) : 0;
    if (each->op != SpvOpStore) {
        bool is_handed_on = values[value].last_use >= position_of(module, end);
        return is_handed_on && values[value].type == operand(each, 1) ? value : 0;
    }

    for (const Instruction *later = each + 1; later < end; later++) {
        if (later->op == SpvOpStore && operand(later, 1) == operand(each, 1)) {
            return 0;
        }
    }
    return value;
}

uint32_t emit_digest_of_results(Weaver *weaver, const ValueFacts *values, const Stretch *stretch) {
    const Module *module = &weaver->module;
    const Instruction *all = module->instructions.items;
    uint32_t digest = 0;

    for (uint32_t at = stretch->closes, found = 0; at-- > stretch->opens && found < MOST_RESULTS;) {
        uint32_t value = result_of(module, values, &all[at], &all[stretch->closes]);
        if (value && values[value].type) {
            digest = fold(weaver, digest, value, values[value].type);
            found++;
        }
    }
    return digest ? digest : WORD(0);
}
