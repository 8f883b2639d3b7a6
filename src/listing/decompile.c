// SPIRV-Cross can repeat a module's OpLines as #line directives. It is given a copy in which each
// instruction's "line" is its own place, and the directives then tell where statements came from.
#include "base/parse.h"
#include "listing/child.h"
#include "listing/spirv.h"

#include <spirv_cross_c.h>
#include <stdio.h>

#define DIRECTIVE "#line "
#define DIRECTIVE_EXTENSION "#extension GL_GOOGLE_cpp_style_line_directive"

typedef struct {
    Module *module;
    uint32_t file; // the OpString that the new OpLines name
    bool has_file;
    bool in_block;
    Words words;

    const char *entry; // NULL for the module's first
    SpvExecutionModel model;
} Job;

static bool precedes_strings(SpvOp op) {
    return op == SpvOpCapability || op == SpvOpExtension || op == SpvOpExtInstImport ||
           op == SpvOpMemoryModel || op == SpvOpEntryPoint || op == SpvOpExecutionMode ||
           op == SpvOpExecutionModeId;
}

// Directives before these would turn `for` loops and conditional expressions into longer forms.
static bool only_steers(SpvOp op) {
    return op == SpvOpPhi || op == SpvOpVariable || op == SpvOpLoopMerge || op == SpvOpBranch ||
           op == SpvOpBranchConditional || op == SpvOpSwitch || op == SpvOpLabel;
}

static bool mark_place(void *context, const Instruction *instruction, Words *output) {
    Job *job = context;
    SpvOp op = instruction->op;
    if (!job->has_file && !precedes_strings(op)) {
        words_add_instruction(job->module, output, SpvOpString, WORDS(job->file, 0));
        job->has_file = true;
    }

    job->in_block = op == SpvOpLabel || (job->in_block && op != SpvOpFunctionEnd);
    bool is_dropped = op == SpvOpLine || op == SpvOpNoLine;
    if (job->in_block && !is_dropped && !only_steers(op)) {
        uint32_t place = (uint32_t)(instruction - job->module->instructions.items);
        words_add_instruction(job->module, output, SpvOpLine, WORDS(job->file, place, 0));
    }
    return is_dropped;
}

static bool configure(spvc_compiler compiler, const Job *job) {
    spvc_compiler_options options;
    if (spvc_compiler_create_compiler_options(compiler, &options) != SPVC_SUCCESS ||
        (job->entry && spvc_compiler_set_entry_point(compiler, job->entry, job->model) != 0)) {
        return false;
    }

    spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_GLSL_VERSION, 460);
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_GLSL_ES, SPVC_FALSE);
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_GLSL_VULKAN_SEMANTICS, SPVC_TRUE);
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_EMIT_LINE_DIRECTIVES, SPVC_TRUE);
    return spvc_compiler_install_compiler_options(compiler, options) == SPVC_SUCCESS;
}

static bool run_spirv_cross(const void *context, int output) {
    const Job *job = context;
    spvc_context cross;
    spvc_parsed_ir parsed;
    spvc_compiler compiler;
    const char *text = NULL;
    if (spvc_context_create(&cross) != SPVC_SUCCESS) {
        return false;
    }

    bool done = spvc_context_parse_spirv(cross, job->words.items, job->words.count, &parsed) == 0 &&
                spvc_context_create_compiler(cross, SPVC_BACKEND_GLSL, parsed,
                                             SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &compiler) == 0 &&
                configure(compiler, job) && spvc_compiler_compile(compiler, &text) == 0;
    return dprintf(output, "%s", done ? text : spvc_context_get_last_error_string(cross)) >= 0 &&
           done;
}

// Takes the directives out, and anchors each to the line that follows it.
static void read_directives(Listing *listing) {
    size_t kept = 0;
    array_each (line, &listing->lines) {
        if (starts_with(line->text, DIRECTIVE)) {
            int64_t place = strtoll(line->text + strlen(DIRECTIVE), NULL, 10);
            array_add(&listing->anchors, (Anchor){place, kept + 1});
        } else if (!starts_with(line->text, DIRECTIVE_EXTENSION)) {
            listing->lines.items[kept++] = *line;
        }
    }
    listing->lines.count = kept;
    listing_sort_anchors(listing);
}

bool list_decompiled_glsl(Arena *arena, Module *module, const Instruction *entry_point,
                          Listing *listing, Error *error) {
    Job job = {.module = module, .file = module_new_id(module)};
    if (entry_point) {
        job.entry = literal_text(arena, entry_point, 3);
        job.model = operand(entry_point, 1);
    }
    if (!module_write(module, mark_place, &job, &job.words)) {
        out_of_memory();
    }

    const char *text = output_of_child(arena, "SPIRV-Cross", run_spirv_cross, &job, error);
    array_free(&job.words);
    if (text) {
        *listing = listing_of_text(arena, text, strlen(text));
        read_directives(listing);
        outline_source(arena, listing);
    }
    return text;
}
