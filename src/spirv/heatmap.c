// The entry point becomes
//
//     start = clock(); original(); finish();
//
// and finish() is also called before each discard. The lanes of a wave share its clock, so one
// lane adds for all those in the same tile.
#include "spirv/heatmap.h"

#include "spirv/classes.h"
#include "spirv/emit.h"
#include "spirv/entry.h"

#include <stddef.h>

typedef struct {
    Weaver weaver;
    const HeatmapOptions *options;
    uint32_t start; // this and the next are variables
    uint32_t plane;
    uint32_t finish;
} Rewriter;

// Added to 2^15, a coordinate's whole part lies in fixed bits. Conversions are slower on GPUs.
static uint32_t tile_along(Rewriter *rewriter, uint32_t position, uint32_t axis) {
    enum {
        TWO_TO_THE_15TH = 0x47000000,
        FRACTION_BITS = 8,
        WHOLE_MASK = 0x7FFF
    };
    Weaver *weaver = &rewriter->weaver;
    uint32_t real = TYPE(SpvOpTypeFloat, 32);
    uint32_t raised = VALUE(SpvOpFAdd, real, VALUE(SpvOpCompositeExtract, real, position, axis),
                            GLOBAL(SpvOpConstant, real, TWO_TO_THE_15TH));
    uint32_t whole = MATH(ShiftRightLogical, MATH(Bitcast, raised), WORD(FRACTION_BITS));
    return MATH(UDiv, MATH(BitwiseAnd, whole, WORD(WHOLE_MASK)),
                WORD(rewriter->options->tile_size));
}

// Gives the place of this fragment's sum in the plane, and whether it has one.
static uint32_t find_tile(Rewriter *rewriter, uint32_t *fits) {
    Weaver *weaver = &rewriter->weaver;
    uint32_t strip_tiles = rewriter->options->strip_tiles;
    uint32_t side = strip_tiles * PLANE_STRIPS;
    uint32_t position = weaver_load_built_in(weaver, SpvBuiltInFragCoord,
                                             TYPE(SpvOpTypeVector, TYPE(SpvOpTypeFloat, 32), 4),
                                             "its FragCoord is a member of a block");
    uint32_t x = tile_along(rewriter, position, 0);
    uint32_t y = tile_along(rewriter, position, 1);
    *fits = TRUTH(LogicalAnd, TRUTH(ULessThan, x, WORD(side)), TRUTH(ULessThan, y, WORD(side)));

    uint32_t strip = MATH(UDiv, x, WORD(strip_tiles));
    uint32_t row = MATH(IAdd, MATH(IMul, strip, WORD(side - 1)), y);
    return MATH(IAdd, MATH(IMul, row, WORD(strip_tiles)), x);
}

// A sum is aligned to its size, so no member's offset carries.
static void add_to_member(Weaver *weaver, uint32_t sum, size_t member, uint32_t amount) {
    uint32_t low = MATH(IAdd, MATH(CompositeExtract, sum, 0), WORD(member));
    emit_atomic_add(weaver, VALUE(SpvOpCompositeInsert, weaver->types.pair, low, sum, 0), amount);
}

static void add_to_tile(Rewriter *rewriter, uint32_t tile, uint32_t ticks, uint32_t fragments) {
    Weaver *weaver = &rewriter->weaver;
    uint32_t plane = VALUE(SpvOpLoad, weaver->types.pair, rewriter->plane);
    uint32_t any_bits =
        MATH(BitwiseOr, MATH(CompositeExtract, plane, 0), MATH(CompositeExtract, plane, 1));
    Choice leads = emit_if(
        weaver, TRUTH(LogicalAnd, emit_is_leader(weaver), TRUTH(INotEqual, any_bits, WORD(0))));

    uint32_t sum = emit_offset(weaver, plane, MATH(IMul, tile, WORD(sizeof(TileSum))));
    uint32_t fine = MATH(BitwiseAnd, ticks, WORD((1 << FINE_TICK_BITS) - 1));
    uint32_t coarse = MATH(ShiftRightLogical, ticks, WORD(FINE_TICK_BITS));
    add_to_member(weaver, sum, offsetof(TileSum, fine_ticks), MATH(IMul, fine, fragments));
    add_to_member(weaver, sum, offsetof(TileSum, coarse_ticks), MATH(IMul, coarse, fragments));
    add_to_member(weaver, sum, offsetof(TileSum, fragments), fragments);
    emit_end_if(weaver, leads);
}

// Each turn of the loop serves the lanes in the leader's tile.
static void write_finish(Rewriter *rewriter) {
    Weaver *weaver = &rewriter->weaver;
    rewriter->finish = emit_function(weaver, NULL);
    uint32_t now = emit_clock(weaver, SpvScopeSubgroup);
    uint32_t ticks = MATH(ISub, now, MATH(Load, rewriter->start));

    uint32_t fits;
    uint32_t tile = find_tile(rewriter, &fits);
    Choice counts = emit_if(weaver, TRUTH(LogicalAnd, fits, TRUTH(Load, weaver->is_live)));
    Loop loop = emit_do(weaver);
    uint32_t is_served = TRUTH(IEqual, tile, emit_leader_value(weaver, tile));
    add_to_tile(rewriter, tile, ticks, emit_count_lanes(weaver, is_served));
    emit_while(weaver, loop, TRUTH(LogicalNot, is_served));
    emit_end_if(weaver, counts);

    STORE(weaver->is_live, emit_truth(weaver, false));
    emit_function_end(weaver);
}

// The plane's address arrives while the shader runs.
static void write_wrapper(Rewriter *rewriter) {
    Weaver *weaver = &rewriter->weaver;
    weaver_begin_wrapper(weaver);
    STORE(rewriter->plane, emit_read(weaver, weaver->types.pair,
                                     emit_address(weaver, rewriter->options->plane_pointer)));
    STORE(rewriter->start, emit_clock(weaver, SpvScopeSubgroup));
    CALL(entry_function(weaver->entry));
    CALL(rewriter->finish);
    emit_function_end(weaver);
}

static void finish_before_discard(void *context, const Instruction *instruction) {
    Rewriter *rewriter = context;
    Weaver *weaver = &rewriter->weaver;
    if (op_discards(instruction->op)) {
        CALL(rewriter->finish);
    }
}

Rewritten spirv_add_heatmap(const ShaderSource *source, const HeatmapOptions *options) {
    Rewriter rewriter = {.options = options};
    Weaver *weaver = &rewriter.weaver;

    if (weaver_open(weaver, source)) {
        rewriter.start = weaver_variable(weaver, weaver->types.word);
        rewriter.plane = weaver_variable(weaver, weaver->types.pair);
        write_finish(&rewriter);
        write_wrapper(&rewriter);
        weaver_copy_functions(weaver, finish_before_discard, &rewriter);
    }
    return weaver_close(weaver);
}
