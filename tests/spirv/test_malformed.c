#include "support/unit.h"

#include "spirv/heatmap.h"
#include "spirv/profile.h"

#include <string.h>

#define OP(op, length) ((uint32_t)(length) << SpvWordCountShift | SpvOp##op)
#define MAIN 0x6E69616D, 0

// clang-format off
static const uint32_t smallest[] = {
    SpvMagicNumber, 0x00010000, 0, 5, 0,
    OP(Capability, 2), SpvCapabilityShader,
    OP(MemoryModel, 3), SpvAddressingModelLogical, SpvMemoryModelGLSL450,
    OP(EntryPoint, 5), SpvExecutionModelFragment, 3, MAIN,
    OP(ExecutionMode, 3), 3, SpvExecutionModeOriginUpperLeft,
    OP(TypeVoid, 2), 1,
    OP(TypeFunction, 3), 2, 1,
    OP(Function, 5), 1, 3, 0, 2,
    OP(Label, 2), 4,
    OP(Return, 1),
    OP(FunctionEnd, 1),
};
// clang-format on

enum {
    BOUND = 3,
    FIRST_INSTRUCTION = 5,
    MODEL = 11,
    NAME_END = 14
};

static const char *check_and_free(Rewritten rewritten) {
    Module reread;
    bool is_whole = module_parse(&reread, rewritten.words.items, rewritten.words.count);
    assert_true(rewritten.obstacle || is_whole);

    module_free(&reread);
    array_free(&rewritten.words);
    return rewritten.obstacle;
}

// Runs both rewriters, and gives the heatmap's answer. From a block of the exact size, so that a
// sanitizer sees any read beyond it.
static const char *rewrite(const uint32_t *words, size_t count) {
    uint32_t *copy = memcpy(allocate(count, sizeof *words), words, count * sizeof *words);
    ShaderSource source = {.words = copy,
                           .count = count,
                           .model = SpvExecutionModelFragment,
                           .entry = "main",
                           .has_subgroups = true};
    uint32_t slots;
    check_and_free(spirv_add_profile(&source, &(ProfileOptions){.logs_waves = true}, &slots));

    const char *obstacle = check_and_free(
        spirv_add_heatmap(&source, &(HeatmapOptions){.tile_size = 16, .plane_tiles = 2}));
    free(copy);
    return obstacle;
}

static const char *rewrite_with(size_t place, uint32_t word) {
    uint32_t words[COUNT_OF(smallest)];
    memcpy(words, smallest, sizeof words);
    words[place] = word;
    return rewrite(words, COUNT_OF(words));
}

TEST(a_module_cut_short_anywhere_is_refused) {
    assert_null(rewrite(smallest, COUNT_OF(smallest)));
    for (size_t count = 1; count < COUNT_OF(smallest); count++) {
        assert_string_equal(rewrite(smallest, count), "it is not well-formed SPIR-V");
    }
}

TEST(a_bad_header_or_length_is_refused) {
    assert_non_null(rewrite_with(0, __builtin_bswap32(SpvMagicNumber)));
    assert_non_null(rewrite_with(BOUND, UINT32_MAX));
    assert_non_null(rewrite_with(FIRST_INSTRUCTION, OP(Capability, 0)));
    assert_non_null(rewrite_with(FIRST_INSTRUCTION, OP(Capability, 0xFFFF)));
}

TEST(another_stage_or_an_unended_name_is_no_entry_point) {
    const char *reason = "it has no such entry point";
    assert_string_equal(rewrite_with(MODEL, SpvExecutionModelVertex), reason);
    assert_string_equal(rewrite_with(NAME_END, 0x61616161), reason);
}

TEST(any_one_wrong_word_is_refused_or_gives_whole_instructions) {
    for (size_t place = 0; place < COUNT_OF(smallest); place++) {
        rewrite_with(place, UINT32_MAX);
        for (uint32_t op = 0; op < 400; op++) {
            rewrite_with(place, (smallest[place] & ~SpvOpCodeMask) | op);
            rewrite_with(place, (op % 7) << SpvWordCountShift | op);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_module_cut_short_anywhere_is_refused),
        cmocka_unit_test(a_bad_header_or_length_is_refused),
        cmocka_unit_test(another_stage_or_an_unended_name_is_no_entry_point),
        cmocka_unit_test(any_one_wrong_word_is_refused_or_gives_whole_instructions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
