#include "spirv/weaver.h"

#include "spirv/emit.h"
#include "spirv/entry.h"

enum {
    VERSION_WORD = 1,
    FIRST_WITH_SUBGROUPS = 0x00010300,
    FIRST_TO_LIST_ALL_GLOBALS = 0x00010400, // in an entry point, not just inputs and outputs
    LONGEST_INSTRUCTION = 0xFFFF
};

static bool is_interlock(SpvOp op) {
    return op == SpvOpBeginInvocationInterlockEXT;
}

static void declare(Weaver *weaver) {
    Module *module = &weaver->module;
    module_require_capability(module, SpvCapabilityShaderClockKHR);
    module_require_capability(module, SpvCapabilityPhysicalStorageBufferAddresses);
    module_require_extension(module, "SPV_KHR_shader_clock");
    module_require_extension(module, "SPV_KHR_physical_storage_buffer");
    if (weaver->source->has_subgroups) {
        module_require_capability(module, SpvCapabilityGroupNonUniform);
        module_require_capability(module, SpvCapabilityGroupNonUniformBallot);
    }

    WeaverTypes *types = &weaver->types;
    types->nothing = module_type(module, SpvOpTypeVoid, NULL, 0);
    types->boolean = module_type(module, SpvOpTypeBool, NULL, 0);
    types->word = TYPE(SpvOpTypeInt, 32, 0);
    types->pair = TYPE(SpvOpTypeVector, types->word, 2);
    types->quad = TYPE(SpvOpTypeVector, types->word, 4);

    // Under the Vulkan memory model, device scope needs a feature that this one does not.
    bool vulkan_model = module_has_capability(module, SpvCapabilityVulkanMemoryModel);
    weaver->atomic_scope = WORD(vulkan_model ? SpvScopeQueueFamily : SpvScopeDevice);
    weaver->is_live = weaver_variable(weaver, types->boolean);
}

bool weaver_open(Weaver *weaver, const ShaderSource *source) {
    *weaver = (Weaver){.source = source};
    if (!module_parse(&weaver->module, source->words, source->count)) {
        weaver->obstacle = "it is not well-formed SPIR-V";
        return false;
    }

    weaver->entry = find_entry(&weaver->module, source->model, source->entry);
    if (!weaver->entry) {
        weaver->obstacle = "it has no such entry point";
    } else if (module_has_op(&weaver->module, is_interlock)) {
        weaver->obstacle = "it uses fragment interlock";
    } else {
        declare(weaver);
    }
    return !weaver->obstacle;
}

static uint32_t declare_variable(Weaver *weaver, SpvStorageClass storage, uint32_t type) {
    uint32_t variable = GLOBAL(SpvOpVariable, TYPE(SpvOpTypePointer, storage, type), storage);
    if (storage == SpvStorageClassInput ||
        weaver->module.header[VERSION_WORD] >= FIRST_TO_LIST_ALL_GLOBALS) {
        words_add(&weaver->module, &weaver->interface, &variable, 1);
    }
    return variable;
}

uint32_t weaver_variable(Weaver *weaver, uint32_t type) {
    return declare_variable(weaver, SpvStorageClassPrivate, type);
}

// A fragment shader may not interpolate whole numbers.
static uint32_t declare_built_in(Weaver *weaver, SpvBuiltIn built_in, uint32_t type) {
    Module *module = &weaver->module;
    uint32_t variable = declare_variable(weaver, SpvStorageClassInput, type);
    EMIT(module, SECTION_ANNOTATIONS, SpvOpDecorate, variable, SpvDecorationBuiltIn, built_in);
    if (weaver->source->model == SpvExecutionModelFragment &&
        (type == weaver->types.word || type == weaver->types.quad)) {
        EMIT(module, SECTION_ANNOTATIONS, SpvOpDecorate, variable, SpvDecorationFlat);
    }
    return variable;
}

uint32_t weaver_load_built_in(Weaver *weaver, SpvBuiltIn built_in, uint32_t type,
                              const char *obstacle) {
    Module *module = &weaver->module;
    uint32_t variable = find_built_in(module, weaver->entry, built_in);
    if (!variable) {
        return VALUE(SpvOpLoad, type, declare_built_in(weaver, built_in, type));
    }
    if (variable == BUILT_IN_MEMBER) {
        weaver->obstacle = obstacle;
    }

    // The module's own may be signed.
    uint32_t own_type =
        operand(definition_of(module, operand(definition_of(module, variable), 1)), 3);
    uint32_t value = VALUE(SpvOpLoad, own_type, variable);
    return own_type == type ? value : VALUE(SpvOpBitcast, type, value);
}

void weaver_begin_wrapper(Weaver *weaver) {
    uint32_t boolean = weaver->types.boolean;
    weaver->wrapper = emit_function(weaver, NULL);

    uint32_t is_helper = weaver->source->model == SpvExecutionModelFragment
                             ? weaver_load_built_in(weaver, SpvBuiltInHelperInvocation, boolean,
                                                    "its HelperInvocation is a member of a block")
                             : emit_truth(weaver, false);
    STORE(weaver->is_live, VALUE(SpvOpLogicalNot, boolean, is_helper));
}

void weaver_copy_functions(Weaver *weaver, BeforeInstruction *before, void *context) {
    Module *module = &weaver->module;
    bool has_begun = false;

    array_each (instruction, &module->instructions) {
        has_begun = has_begun || instruction->op == SpvOpFunction;
        if (has_begun) {
            before(context, instruction);
            words_add(module, &module->added[SECTION_FUNCTIONS], instruction->words,
                      instruction->length);
        }
    }
}

typedef struct {
    Weaver *weaver;
    bool in_functions;
} Writing;

static void write_entry(Weaver *weaver, Words *output) {
    const Instruction *entry = weaver->entry;
    uint32_t length = entry->length + (uint32_t)weaver->interface.count;
    words_add(
        &weaver->module, output,
        WORDS(length << SpvWordCountShift | SpvOpEntryPoint, entry_model(entry), weaver->wrapper));
    words_add(&weaver->module, output, entry->words + 3, entry->length - 3);
    words_add(&weaver->module, output, weaver->interface.items, weaver->interface.count);
}

// Other entry points are dropped, since they may share a function that now uses our variables.
static bool rewrite(void *context, const Instruction *instruction, Words *output) {
    Writing *writing = context;
    Weaver *weaver = writing->weaver;
    Module *module = &weaver->module;
    writing->in_functions = writing->in_functions || instruction->op == SpvOpFunction;

    switch (instruction->op) {
    case SpvOpMemoryModel:
        words_add_instruction(
            module, output, SpvOpMemoryModel,
            WORDS(SpvAddressingModelPhysicalStorageBuffer64, operand(instruction, 2)));
        return true;
    case SpvOpEntryPoint:
        if (instruction == weaver->entry) {
            write_entry(weaver, output);
        }
        return true;
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId:
        if (instruction->length > 2 && instruction->words[1] == entry_function(weaver->entry)) {
            words_add(module, output, WORDS(instruction->words[0], weaver->wrapper));
            words_add(module, output, instruction->words + 2, instruction->length - 2);
        }
        return true;
    default:
        return writing->in_functions;
    }
}

static void write_module(Weaver *weaver, Rewritten *result) {
    Module *module = &weaver->module;
    result->tests = choose_early_tests(module, weaver->entry, weaver->source->fragment);
    if (result->tests != TESTS_AS_WRITTEN) {
        EMIT(module, SECTION_MODES, SpvOpExecutionMode, weaver->wrapper,
             SpvExecutionModeEarlyFragmentTests);
    }

    if (weaver->entry->length + weaver->interface.count > LONGEST_INSTRUCTION) {
        result->obstacle = "its entry point has no room for more variables";
    } else if (module->next_id > LARGEST_BOUND) {
        result->obstacle = "it has no ids to spare";
    } else if (!module_write(module, rewrite, &(Writing){.weaver = weaver}, &result->words)) {
        result->obstacle = "memory ran out";
    } else if (weaver->source->has_subgroups &&
               module->header[VERSION_WORD] < FIRST_WITH_SUBGROUPS) {
        result->words.items[VERSION_WORD] = FIRST_WITH_SUBGROUPS;
    }
}

Rewritten weaver_close(Weaver *weaver) {
    Rewritten result = {.obstacle = weaver->obstacle};
    if (!result.obstacle) {
        write_module(weaver, &result);
    }
    array_free(&weaver->interface);
    module_free(&weaver->module);
    return result;
}
