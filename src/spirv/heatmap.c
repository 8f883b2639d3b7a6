// The entry point becomes
//
//     start = clock(); original(); finish();
//
// and finish() is also called before each discard. A demoted invocation calls it twice, but by
// the second time it is a helper, whose atomics do nothing.
#include "spirv/heatmap.h"

#include "spirv/fragment.h"

#include <stddef.h>

// From this version on, an entry point lists every global that it uses, not just inputs and
// outputs.
#define LISTS_ALL_GLOBALS 0x00010400

#define LONGEST_INSTRUCTION 0xFFFF

#define VALUE(op, type, ...) \
    module_add_value(module, SECTION_FUNCTIONS, op, type, WORDS(__VA_ARGS__))
#define GLOBAL(op, type, ...) \
    module_add_value(module, SECTION_GLOBALS, op, type, WORDS(__VA_ARGS__))
#define STATEMENT(op, ...) EMIT(module, SECTION_FUNCTIONS, op, __VA_ARGS__)
#define TYPE(op, ...) module_type(module, op, WORDS(__VA_ARGS__))

typedef struct {
    uint32_t nothing;
    uint32_t procedure;
    uint32_t boolean;
    uint32_t word;
    uint32_t pair; // two words, which is also an address
    uint32_t real;
    uint32_t position;
    uint32_t word_pointer;
    uint32_t pair_pointer;
} Types;

typedef struct {
    Module module;
    const HeatmapOptions *options;
    const Instruction *entry;
    Types types;
    uint32_t scope; // of the atomics
    uint32_t position_variable;
    bool position_is_new;
    uint32_t start_variable;
    uint32_t finish;
    uint32_t wrapper;
} Rewriter;

static uint32_t constant(Rewriter *rewriter, uint32_t value) {
    Module *module = &rewriter->module;
    return GLOBAL(SpvOpConstant, rewriter->types.word, value);
}

static Types declare_types(Module *module) {
    Types types = {.nothing = module_type(module, SpvOpTypeVoid, NULL, 0)};
    types.procedure = TYPE(SpvOpTypeFunction, types.nothing);
    types.boolean = module_type(module, SpvOpTypeBool, NULL, 0);
    types.word = TYPE(SpvOpTypeInt, 32, 0);
    types.pair = TYPE(SpvOpTypeVector, types.word, 2);
    types.real = TYPE(SpvOpTypeFloat, 32);
    types.position = TYPE(SpvOpTypeVector, types.real, 4);
    types.word_pointer = TYPE(SpvOpTypePointer, SpvStorageClassPhysicalStorageBuffer, types.word);
    types.pair_pointer = TYPE(SpvOpTypePointer, SpvStorageClassPhysicalStorageBuffer, types.pair);
    return types;
}

static uint32_t declare_variable(Module *module, SpvStorageClass storage, uint32_t type) {
    uint32_t pointer = TYPE(SpvOpTypePointer, storage, type);
    return GLOBAL(SpvOpVariable, pointer, storage);
}

static void declare(Rewriter *rewriter) {
    Module *module = &rewriter->module;
    module_require_capability(module, SpvCapabilityShaderClockKHR);
    module_require_capability(module, SpvCapabilityPhysicalStorageBufferAddresses);
    module_require_extension(module, "SPV_KHR_shader_clock");
    module_require_extension(module, "SPV_KHR_physical_storage_buffer");
    rewriter->types = declare_types(module);

    // Under the Vulkan memory model, device scope needs a feature that this one does not.
    bool vulkan_model = module_has_capability(module, SpvCapabilityVulkanMemoryModel);
    rewriter->scope = constant(rewriter, vulkan_model ? SpvScopeQueueFamily : SpvScopeDevice);

    rewriter->start_variable =
        declare_variable(module, SpvStorageClassPrivate, rewriter->types.word);
    rewriter->position_is_new = !rewriter->position_variable;
    if (rewriter->position_is_new) {
        rewriter->position_variable =
            declare_variable(module, SpvStorageClassInput, rewriter->types.position);
        EMIT(module, SECTION_ANNOTATIONS, SpvOpDecorate, rewriter->position_variable,
             SpvDecorationBuiltIn, SpvBuiltInFragCoord);
    }
}

static uint32_t begin_function(Rewriter *rewriter) {
    Module *module = &rewriter->module;
    uint32_t function = VALUE(SpvOpFunction, rewriter->types.nothing, SpvFunctionControlMaskNone,
                              rewriter->types.procedure);
    uint32_t label = module_new_id(module);
    STATEMENT(SpvOpLabel, label);
    return function;
}

static void end_function(Module *module) {
    words_add_instruction(module, &module->added[SECTION_FUNCTIONS], SpvOpReturn, NULL, 0);
    words_add_instruction(module, &module->added[SECTION_FUNCTIONS], SpvOpFunctionEnd, NULL, 0);
}

// Returns the label for end_if().
static uint32_t begin_if(Module *module, uint32_t condition) {
    uint32_t body = module_new_id(module);
    uint32_t after = module_new_id(module);
    STATEMENT(SpvOpSelectionMerge, after, SpvSelectionControlMaskNone);
    STATEMENT(SpvOpBranchConditional, condition, body, after);
    STATEMENT(SpvOpLabel, body);
    return after;
}

static void end_if(Module *module, uint32_t after) {
    STATEMENT(SpvOpBranch, after);
    STATEMENT(SpvOpLabel, after);
}

// The low half is enough: no shader runs for 2^32 ticks.
static uint32_t read_clock(Rewriter *rewriter) {
    Module *module = &rewriter->module;
    uint32_t scope = constant(rewriter, SpvScopeSubgroup);
    uint32_t clock = VALUE(SpvOpReadClockKHR, rewriter->types.pair, scope);
    return VALUE(SpvOpCompositeExtract, rewriter->types.word, clock, 0);
}

static uint32_t tile_along(Rewriter *rewriter, uint32_t position, uint32_t axis) {
    Module *module = &rewriter->module;
    uint32_t real = VALUE(SpvOpCompositeExtract, rewriter->types.real, position, axis);
    uint32_t pixel = VALUE(SpvOpConvertFToU, rewriter->types.word, real);
    uint32_t tile_size = constant(rewriter, rewriter->options->tile_size);
    return VALUE(SpvOpUDiv, rewriter->types.word, pixel, tile_size);
}

static uint32_t load_plane_address(Rewriter *rewriter) {
    Module *module = &rewriter->module;
    uint32_t low = constant(rewriter, (uint32_t)rewriter->options->plane_pointer);
    uint32_t high = constant(rewriter, (uint32_t)(rewriter->options->plane_pointer >> 32));
    uint32_t address = GLOBAL(SpvOpConstantComposite, rewriter->types.pair, low, high);
    uint32_t pointer = VALUE(SpvOpBitcast, rewriter->types.pair_pointer, address);
    return VALUE(SpvOpLoad, rewriter->types.pair, pointer, SpvMemoryAccessAlignedMask, 8);
}

// A pointer to a member of a TileSum, in 32-bit arithmetic so that shaderInt64 is not needed.
static uint32_t point_at(Rewriter *rewriter, uint32_t plane, uint32_t tile_offset,
                         uint32_t member) {
    Module *module = &rewriter->module;
    const Types *types = &rewriter->types;
    uint32_t member_offset = constant(rewriter, member);
    uint32_t zero = constant(rewriter, 0);
    uint32_t one = constant(rewriter, 1);

    uint32_t offset = VALUE(SpvOpIAdd, types->word, tile_offset, member_offset);
    uint32_t base_low = VALUE(SpvOpCompositeExtract, types->word, plane, 0);
    uint32_t base_high = VALUE(SpvOpCompositeExtract, types->word, plane, 1);
    uint32_t low = VALUE(SpvOpIAdd, types->word, base_low, offset);
    uint32_t wrapped = VALUE(SpvOpULessThan, types->boolean, low, offset);
    uint32_t carry = VALUE(SpvOpSelect, types->word, wrapped, one, zero);
    uint32_t high = VALUE(SpvOpIAdd, types->word, base_high, carry);
    uint32_t address = VALUE(SpvOpCompositeConstruct, types->pair, low, high);
    return VALUE(SpvOpBitcast, types->word_pointer, address);
}

static uint32_t add_atomically(Rewriter *rewriter, uint32_t pointer, uint32_t amount) {
    Module *module = &rewriter->module;
    uint32_t relaxed = constant(rewriter, SpvMemorySemanticsMaskNone);
    return VALUE(SpvOpAtomicIAdd, rewriter->types.word, pointer, rewriter->scope, relaxed, amount);
}

static void add_to_tile(Rewriter *rewriter, uint32_t offset, uint32_t ticks) {
    Module *module = &rewriter->module;
    uint32_t one = constant(rewriter, 1);
    uint32_t plane = load_plane_address(rewriter);

    add_atomically(rewriter, point_at(rewriter, plane, offset, offsetof(TileSum, fragments)), one);
    uint32_t before = add_atomically(
        rewriter, point_at(rewriter, plane, offset, offsetof(TileSum, ticks_low)), ticks);
    uint32_t after = VALUE(SpvOpIAdd, rewriter->types.word, before, ticks);

    uint32_t carried =
        begin_if(module, VALUE(SpvOpULessThan, rewriter->types.boolean, after, ticks));
    add_atomically(rewriter, point_at(rewriter, plane, offset, offsetof(TileSum, ticks_high)), one);
    end_if(module, carried);
}

static void write_finish(Rewriter *rewriter) {
    Module *module = &rewriter->module;
    const Types *types = &rewriter->types;
    uint32_t side = constant(rewriter, rewriter->options->tiles_per_side);
    uint32_t sum_size = constant(rewriter, sizeof(TileSum));
    rewriter->finish = begin_function(rewriter);

    uint32_t now = read_clock(rewriter);
    uint32_t start = VALUE(SpvOpLoad, types->word, rewriter->start_variable);
    uint32_t ticks = VALUE(SpvOpISub, types->word, now, start);

    uint32_t position = VALUE(SpvOpLoad, types->position, rewriter->position_variable);
    uint32_t x = tile_along(rewriter, position, 0);
    uint32_t y = tile_along(rewriter, position, 1);
    uint32_t x_fits = VALUE(SpvOpULessThan, types->boolean, x, side);
    uint32_t y_fits = VALUE(SpvOpULessThan, types->boolean, y, side);

    uint32_t checked = begin_if(module, VALUE(SpvOpLogicalAnd, types->boolean, x_fits, y_fits));
    uint32_t row = VALUE(SpvOpIMul, types->word, y, side);
    uint32_t tile = VALUE(SpvOpIAdd, types->word, row, x);
    add_to_tile(rewriter, VALUE(SpvOpIMul, types->word, tile, sum_size), ticks);
    end_if(module, checked);
    end_function(module);
}

static void write_wrapper(Rewriter *rewriter) {
    Module *module = &rewriter->module;
    rewriter->wrapper = begin_function(rewriter);
    uint32_t start = read_clock(rewriter);
    STATEMENT(SpvOpStore, rewriter->start_variable, start);
    VALUE(SpvOpFunctionCall, rewriter->types.nothing, rewriter->entry->words[2]);
    VALUE(SpvOpFunctionCall, rewriter->types.nothing, rewriter->finish);
    end_function(module);
}

static void rewrite_entry(Rewriter *rewriter, Words *output) {
    Module *module = &rewriter->module;
    const Instruction *entry = rewriter->entry;
    size_t start = output->count;
    words_add(module, output, entry->words, entry->length);
    words_add(module, output, &rewriter->position_variable, rewriter->position_is_new);
    words_add(module, output, &rewriter->start_variable, module->header[1] >= LISTS_ALL_GLOBALS);

    if (!module->failed) {
        output->items[start] =
            (uint32_t)(output->count - start) << SpvWordCountShift | SpvOpEntryPoint;
        output->items[start + 2] = rewriter->wrapper;
    }
}

// Copies an instruction with another first operand.
static void copy_with(Module *module, const Instruction *instruction, uint32_t first,
                      Words *output) {
    words_add(module, output, WORDS(instruction->words[0], first));
    words_add(module, output, instruction->words + 2, instruction->length - 2);
}

// Other entry points are dropped, since they may share a function that now uses our variables.
static bool rewrite(void *context, const Instruction *instruction, Words *output) {
    Rewriter *rewriter = context;
    Module *module = &rewriter->module;

    switch (instruction->op) {
    case SpvOpMemoryModel:
        words_add_instruction(
            module, output, SpvOpMemoryModel,
            WORDS(SpvAddressingModelPhysicalStorageBuffer64, operand(instruction, 2)));
        return true;
    case SpvOpEntryPoint:
        if (instruction == rewriter->entry) {
            rewrite_entry(rewriter, output);
        }
        return true;
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId:
        if (instruction->length > 2 && instruction->words[1] == rewriter->entry->words[2]) {
            copy_with(module, instruction, rewriter->wrapper, output);
        }
        return true;
    case SpvOpKill:
    case SpvOpTerminateInvocation:
    case SpvOpDemoteToHelperInvocationEXT: {
        uint32_t result = module_new_id(module);
        words_add_instruction(module, output, SpvOpFunctionCall,
                              WORDS(rewriter->types.nothing, result, rewriter->finish));
        return false;
    }
    default:
        return false;
    }
}

static const char *find_obstacle(const Rewriter *rewriter) {
    if (rewriter->entry->length > LONGEST_INSTRUCTION - 2) {
        return "its entry point has no room for more variables";
    }
    if (rewriter->position_variable == UINT32_MAX) {
        return "its FragCoord is a member of a block";
    }
    array_each (instruction, &rewriter->module.instructions) {
        if (instruction->op == SpvOpBeginInvocationInterlockEXT) {
            return "it uses fragment interlock";
        }
    }
    return NULL;
}

static bool add_heatmap(Rewriter *rewriter, Words *output) {
    Module *module = &rewriter->module;
    uint32_t original = rewriter->entry->words[2];
    bool asks_for_early_tests =
        rewriter->options->may_test_early && allows_early_tests(module, rewriter->entry) &&
        !has_execution_mode(module, original, SpvExecutionModeEarlyFragmentTests);
    declare(rewriter);
    write_finish(rewriter);
    write_wrapper(rewriter);

    if (asks_for_early_tests) {
        EMIT(module, SECTION_MODES, SpvOpExecutionMode, rewriter->wrapper,
             SpvExecutionModeEarlyFragmentTests);
    }
    return module_write(module, rewrite, rewriter, output);
}

const char *spirv_add_heatmap(const uint32_t *words, size_t count, const HeatmapOptions *options,
                              Words *output) {
    Rewriter rewriter = {.options = options};
    const char *obstacle = "it is not well-formed SPIR-V";

    if (module_parse(&rewriter.module, words, count)) {
        rewriter.entry = find_fragment_entry(&rewriter.module, options->entry);
        obstacle = "it has no such fragment entry point";
    }
    if (rewriter.entry) {
        rewriter.position_variable =
            find_built_in(&rewriter.module, rewriter.entry, SpvBuiltInFragCoord);
        obstacle = find_obstacle(&rewriter);
    }
    if (!obstacle && !add_heatmap(&rewriter, output)) {
        obstacle = "memory ran out";
    }

    module_free(&rewriter.module);
    return obstacle;
}
