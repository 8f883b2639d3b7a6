#include "listing/child.h"
#include "listing/spirv.h"

#include <spirv-tools/libspirv.h>
#include <stdio.h>

enum {
    LONGEST_STRING = 200
};

static bool run_spirv_tools(const void *context, int output) {
    const Module *module = context;
    const Instruction *last = array_last(&module->instructions);
    size_t count = (size_t)(last->words + last->length - module->header);
    uint32_t options = SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES | SPV_BINARY_TO_TEXT_OPTION_INDENT |
                       SPV_BINARY_TO_TEXT_OPTION_NO_HEADER;
    spv_text text = NULL;
    spv_diagnostic failure = NULL;

    bool done = spvBinaryToText(spvContextCreate(SPV_ENV_UNIVERSAL_1_6), module->header, count,
                                options, &text, &failure) == SPV_SUCCESS;
    return dprintf(output, "%s", done ? text->str : failure ? failure->error : "") >= 0 && done;
}

const char *spirv_disassemble(Arena *arena, const Module *module, Error *error) {
    return output_of_child(arena, "SPIRV-Tools", run_spirv_tools, module, error);
}

// Up to the first line end that is not inside a string.
static size_t instruction_length(const char *text) {
    bool in_string = false;
    size_t length = 0;
    for (; text[length] && (in_string || text[length] != '\n'); length++) {
        in_string ^= text[length] == '"';
        length += text[length] == '\\' && text[length + 1];
    }
    return length;
}

// A string may hold a whole source file, of which the start is enough here.
static const char *one_line(Arena *arena, const char *text, size_t length) {
    size_t shown = strcspn(text, "\t\r\n");
    shown = shown > LONGEST_STRING && memchr(text, '"', shown) ? LONGEST_STRING : shown;
    return arena_format(arena, "%.*s%s", (int)shown, text, shown < length ? "…\"" : "");
}

static const char *result_name(Arena *arena, const char *text) {
    text += strspn(text, " ");
    return arena_copy(arena, text, strcspn(text, " "));
}

static void outline(Arena *arena, const Module *module, Listing *listing) {
    CodeLine *function = NULL;
    CodeLine *block = NULL;

    for (size_t index = 0; index < listing->lines.count; index++) {
        CodeLine *line = &listing->lines.items[index];
        SpvOp op = module->instructions.items[index].op;
        if (op == SpvOpFunction || op == SpvOpLabel) {
            line->defines = result_name(arena, line->text);
            function = op == SpvOpFunction ? line : function;
            block = op == SpvOpLabel ? line : NULL;
        } else if (op == SpvOpFunctionEnd && function) {
            function->fold_end = index + 1;
            block = NULL;
        } else if (block) {
            block->fold_end = index + 1;
        }
    }
}

bool list_spirv_assembly(Arena *arena, const Module *module, Listing *listing, Error *error) {
    const char *text = spirv_disassemble(arena, module, error);
    if (!text) {
        return false;
    }

    for (size_t place = 0; *text && place < module->instructions.count; place++) {
        size_t length = instruction_length(text);
        array_add(&listing->lines, (CodeLine){.text = one_line(arena, text, length)});
        array_add(&listing->anchors, (Anchor){(int64_t)place, place + 1});
        text += length + (text[length] != '\0');
    }
    outline(arena, module, listing);
    return true;
}
