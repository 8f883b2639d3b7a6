// A shader module through both rewriters. The header's generator word chooses their options.
#include "fuzz/target.h"
#include "spirv/entry.h"
#include "spirv/heatmap.h"
#include "spirv/profile.h"

enum {
    GENERATOR_WORD = 2
};

// What a rewriter gives must at least be a module again.
static void check(Rewritten rewritten) {
    Module module = {0};
    if (!rewritten.obstacle &&
        !module_parse(&module, rewritten.words.items, rewritten.words.count)) {
        abort();
    }
    module_free(&module);
    array_free(&rewritten.words);
}

static void rewrite(const uint32_t *words, size_t count, const Instruction *entry) {
    uint32_t ways = words[GENERATOR_WORD];
    ShaderSource source = {
        .words = words,
        .count = count,
        .model = entry_model(entry),
        .entry = operand_text(entry, 3),
        .has_subgroups = ways & 1,
        .fragment = {.keeps_coverage = ways & 2, .tests_only_read = ways & 4},
    };

    uint32_t slots;
    ProfileOptions profile = {.logs_waves = ways & 8, .adds_wide = ways & 16};
    check(spirv_add_profile(&source, &profile, &slots));
    if (source.model == SpvExecutionModelFragment) {
        HeatmapOptions heatmap = {.tile_size = 16, .plane_tiles = 256, .partitions = ways & 16};
        check(spirv_add_heatmap(&source, &heatmap));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    size_t count = size / sizeof(uint32_t);
    uint32_t *words = memcpy(allocate(count, sizeof *words), bytes, count * sizeof *words);
    Module module;
    if (module_parse(&module, words, count)) {
        array_each (each, &module.instructions) {
            if (each->op == SpvOpEntryPoint) {
                rewrite(words, count, each);
                break;
            }
        }
    }
    module_free(&module);
    free(words);
    return 0;
}
