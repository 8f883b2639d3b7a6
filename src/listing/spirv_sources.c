#include "base/parse.h"
#include "listing/spirv.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

typedef struct {
    Arena *arena;
    const Module *module;
    uint32_t debug_set;
    EmbeddedSources sources;

    const char *name; // of the file whose text is being gathered
    Array(char) text;
} Gatherer;

static const char *string_of(const Gatherer *gatherer, uint32_t id) {
    const Instruction *string = definition_of(gatherer->module, id);
    return string->op == SpvOpString ? operand_text(string, 2) : "";
}

// For SPIR-V 1.0, glslang puts its options before the first line, as comments.
static const char *without_preamble(const char *text) {
    static const char end[] = "\n#line 1\n";
    const char *found = starts_with(text, "// OpModuleProcessed") ? strstr(text, end) : NULL;
    return found ? found + strlen(end) : text;
}

static bool is_listed(const Gatherer *gatherer, const char *name) {
    array_each (source, &gatherer->sources) {
        if (strcmp(source->name, name) == 0) {
            return true;
        }
    }
    return false;
}

static void end_file(Gatherer *gatherer) {
    if (gatherer->name && gatherer->text.count && !is_listed(gatherer, gatherer->name)) {
        const char *text = arena_copy(gatherer->arena, gatherer->text.items, gatherer->text.count);
        array_add(&gatherer->sources, (EmbeddedSource){gatherer->name, without_preamble(text)});
    }
    gatherer->text.count = 0;
}

static void add_text(Gatherer *gatherer, const char *text) {
    array_append(&gatherer->text, text, strlen(text));
}

static void begin_file(Gatherer *gatherer, uint32_t name, const char *text) {
    end_file(gatherer);
    gatherer->name = arena_format(gatherer->arena, "%s", string_of(gatherer, name));
    add_text(gatherer, text);
}

static void read_debug_information(Gatherer *gatherer, const Instruction *instruction) {
    if (operand(instruction, 4) == NonSemanticShaderDebugInfo100DebugSource) {
        begin_file(gatherer, operand(instruction, 5), string_of(gatherer, operand(instruction, 6)));
    } else if (operand(instruction, 4) == NonSemanticShaderDebugInfo100DebugSourceContinued) {
        add_text(gatherer, string_of(gatherer, operand(instruction, 5)));
    }
}

static void read_instruction(Gatherer *gatherer, const Instruction *instruction) {
    if (instruction->op == SpvOpSource) {
        begin_file(gatherer, operand(instruction, 3), operand_text(instruction, 4));
    } else if (instruction->op == SpvOpSourceContinued) {
        add_text(gatherer, operand_text(instruction, 1));
    } else if (instruction->op == SpvOpExtInstImport &&
               starts_with(operand_text(instruction, 2), "NonSemantic.Shader.DebugInfo.")) {
        gatherer->debug_set = operand(instruction, 1);
    } else if (instruction->op == SpvOpExtInst && operand(instruction, 3) == gatherer->debug_set) {
        read_debug_information(gatherer, instruction);
    }
}

EmbeddedSources spirv_sources(Arena *arena, const Module *module) {
    Gatherer gatherer = {.arena = arena, .module = module};
    array_each (instruction, &module->instructions) {
        read_instruction(&gatherer, instruction);
    }
    end_file(&gatherer);

    array_free(&gatherer.text);
    return gatherer.sources;
}
