// SPIRV-Cross can repeat a module's OpLines as #line directives. It is given a copy in which each
// instruction's "line" is its own place, and the directives then tell where statements came from.
#include "base/map.h"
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
    uint32_t block; // the label of the one being copied, or 0
    Map loop_parts; // the place of its loop's header, by the label of each block that steers one
    Words words;

    const char *entry; // NULL for the module's first
    SpvExecutionModel model;
} Job;

static bool precedes_strings(SpvOp op) {
    return op == SpvOpCapability || op == SpvOpExtension || op == SpvOpExtInstImport ||
           op == SpvOpMemoryModel || op == SpvOpEntryPoint || op == SpvOpExecutionMode ||
           op == SpvOpExecutionModeId;
}

static bool is_label(const Module *module, size_t place) {
    return place < module->instructions.count && module->instructions.items[place].op == SpvOpLabel;
}

// Whether the block after that place does no more than decide whether to leave for `merge`.
static bool is_loop_test(const Module *module, size_t place, uint32_t merge) {
    size_t end = place + 1;
    while (end < module->instructions.count && !is_label(module, end + 1)) {
        end++;
    }
    const Instruction *last = &module->instructions.items[end];
    return end < module->instructions.count && last->op == SpvOpBranchConditional &&
           (operand(last, 2) == merge || operand(last, 3) == merge);
}

// A directive in a loop's header, test or continuation would keep it from becoming a `for`.
static void find_loop_parts(Job *job) {
    const Module *module = job->module;
    const Instruction *all = module->instructions.items;
    size_t header = 0;

    for (size_t place = 0; place < module->instructions.count; place++) {
        header = is_label(module, place) ? place : header;
        if (all[place].op != SpvOpLoopMerge) {
            continue;
        }

        map_put(&job->loop_parts, operand(&all[header], 1), header);
        map_put(&job->loop_parts, operand(&all[place], 2), header);
        if (is_label(module, place + 2) && all[place + 1].op == SpvOpBranch &&
            is_loop_test(module, place + 1, operand(&all[place], 1))) {
            map_put(&job->loop_parts, operand(&all[place + 2], 1), header);
        }
    }
}

// The branch into a loop stands for the loop's own line.
static bool makes_statement(const Job *job, const Instruction *instruction) {
    switch (instruction->op) {
    case SpvOpLabel:
    case SpvOpPhi:
    case SpvOpVariable:
    case SpvOpBranchConditional:
    case SpvOpSwitch:
        return false;
    case SpvOpBranch:
        return map_get(&job->loop_parts, operand(instruction, 1)) ==
               position_of(job->module, instruction) + UINT64_C(1);
    default:
        return true;
    }
}

static bool mark_place(void *context, const Instruction *instruction, Words *output) {
    Job *job = context;
    SpvOp op = instruction->op;
    if (!job->has_file && !precedes_strings(op)) {
        words_add_instruction(job->module, output, SpvOpString, WORDS(job->file, 0));
        job->has_file = true;
    }

    job->block = op == SpvOpLabel         ? operand(instruction, 1)
                 : op == SpvOpFunctionEnd ? 0
                                          : job->block;
    bool is_dropped = op == SpvOpLine || op == SpvOpNoLine;
    if (job->block && !is_dropped && !map_get(&job->loop_parts, job->block) &&
        makes_statement(job, instruction)) {
        uint32_t place = position_of(job->module, instruction);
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

// No line may stand for a block beyond its own, which runs another number of times. A block begins
// at its first statement, or at its loop's line, or else has none.
static void anchor_blocks(const Job *job, Listing *listing) {
    Array(Anchor) starts = {0};
    size_t first_line = 0;
    size_t next = listing->anchors.count;

    for (size_t place = job->module->instructions.count; place-- > 0;) {
        for (; next && listing->anchors.items[next - 1].place >= (int64_t)place; next--) {
            first_line = listing->anchors.items[next - 1].line;
        }
        if (is_label(job->module, place)) {
            uint32_t label = operand(&job->module->instructions.items[place], 1);
            int64_t header = (int64_t)map_get(&job->loop_parts, label);
            array_add(&starts, (Anchor){(int64_t)place,
                                        header ? listing_line_of(listing, header) : first_line});
            first_line = 0;
        }
    }

    array_append(&listing->anchors, starts.items, starts.count);
    listing_sort_anchors(listing);
    array_free(&starts);
}

bool list_decompiled_glsl(Arena *arena, Module *module, const Instruction *entry_point,
                          Listing *listing, Error *error) {
    Job job = {.module = module, .file = module_new_id(module)};
    if (entry_point) {
        job.entry = operand_text(entry_point, 3);
        job.model = operand(entry_point, 1);
    }
    find_loop_parts(&job);
    if (!module_write(module, mark_place, &job, &job.words)) {
        out_of_memory();
    }

    const char *text = output_of_child(arena, "SPIRV-Cross", run_spirv_cross, &job, error);
    array_free(&job.words);
    if (text) {
        *listing = listing_of_text(arena, text, strlen(text));
        read_directives(listing);
        anchor_blocks(&job, listing);
        outline_source(arena, listing);
    }
    map_free(&job.loop_parts);
    return text;
}
