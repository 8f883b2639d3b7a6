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

#include <spirv/unified1/GLSL.std.450.h>
#include <stddef.h>
#include <string.h>

// Floats from here on are whole numbers, so a sum with it is rounded into its low bits.
// Conversions are slower on GPUs.
#define ROUNDER 0x1.8p23F

enum {
    NARROWEST_CLOCK_BITS = 20 // on AMD's RDNA 2 and 3
};

typedef struct {
    Weaver weaver;
    const HeatmapOptions *options;
    uint32_t real;    // a type
    uint32_t library; // of GLSL's functions
    uint32_t start;   // this and the next are variables
    uint32_t plane;
    uint32_t finish;
} Rewriter;

static uint32_t bits_of(float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

#define REAL(number) GLOBAL(SpvOpConstant, rewriter->real, bits_of(number))
#define GLSL(name, ...) \
    VALUE(SpvOpExtInst, rewriter->real, rewriter->library, GLSLstd450##name, __VA_ARGS__)

// What to add to a place in tiles, so that rounding it gives its tile. A sample may lie on a
// tile's very edge.
static float rounding_shift(const Rewriter *rewriter) {
    const Weaver *weaver = &rewriter->weaver;
    float margin = 1.0F / 32 / (float)rewriter->options->tile_size;
    return rounds_floats_to_zero(&weaver->module, weaver->entry) ? margin : margin - 0.5F;
}

// The tile's number plus the bits of ROUNDER. Clamping to 1 costs most GPUs nothing.
static uint32_t tile_along(Rewriter *rewriter, uint32_t position, uint32_t axis) {
    Weaver *weaver = &rewriter->weaver;
    float tiles = (float)rewriter->options->plane_tiles;
    float pixels = tiles * (float)rewriter->options->tile_size;

    uint32_t pixel = VALUE(SpvOpCompositeExtract, rewriter->real, position, axis);
    uint32_t share = GLSL(Fma, pixel, REAL(1 / pixels), REAL(rounding_shift(rewriter) / tiles));
    uint32_t within = GLSL(FClamp, share, REAL(0), REAL(1));
    return MATH(Bitcast, GLSL(Fma, within, REAL(tiles), REAL(ROUNDER)));
}

// The place of this fragment's sum in the plane.
static uint32_t find_tile(Rewriter *rewriter) {
    Weaver *weaver = &rewriter->weaver;
    uint32_t pitch = plane_pitch(rewriter->options->plane_tiles);
    uint32_t position =
        weaver_load_built_in(weaver, SpvBuiltInFragCoord, TYPE(SpvOpTypeVector, rewriter->real, 4),
                             "its FragCoord is a member of a block");
    uint32_t x = tile_along(rewriter, position, 0);
    uint32_t y = tile_along(rewriter, position, 1);
    return MATH(ISub, MATH(IAdd, MATH(IMul, y, WORD(pitch)), x),
                WORD(bits_of(ROUNDER) * (pitch + 1)));
}

static uint32_t time_of(Rewriter *rewriter, uint32_t ticks, uint32_t fragments) {
    Weaver *weaver = &rewriter->weaver;
    int bits = time_unit_bits(rewriter->options->tile_size);
    uint32_t raised = MATH(IAdd, MATH(IMul, ticks, fragments), WORD((1U << bits) / 2));
    return MATH(ShiftRightLogical, raised, WORD(bits));
}

// Each turn of the loop serves the lanes in the leader's tile.
static void add_in_turns(Rewriter *rewriter, uint32_t tile, uint32_t difference) {
    Weaver *weaver = &rewriter->weaver;
    uint32_t wrapped = MATH(BitwiseAnd, difference, WORD((1U << NARROWEST_CLOCK_BITS) - 1));
    uint32_t ticks = MATH(Select, TRUTH(SLessThan, difference, WORD(0)), wrapped, difference);

    Loop loop = emit_do(weaver);
    uint32_t is_served = TRUTH(IEqual, tile, emit_leader_value(weaver, tile));
    uint32_t fragments = emit_count_lanes(weaver, is_served);

    Choice leads = emit_if(weaver, emit_is_leader(weaver));
    uint32_t sum = emit_offset(weaver, VALUE(SpvOpLoad, weaver->types.pair, rewriter->plane),
                               MATH(IMul, tile, WORD(sizeof(TileSum))));
    emit_atomic_add(weaver, sum, time_of(rewriter, ticks, fragments));
    emit_atomic_add(weaver, emit_offset(weaver, sum, WORD(offsetof(TileSum, fragments))),
                    fragments);
    emit_end_if(weaver, leads);
    emit_while(weaver, loop, TRUTH(LogicalNot, is_served));
}

// In 64 bits at once, this takes a GPU one instruction.
static uint32_t address_of_sum(Rewriter *rewriter, uint32_t tile) {
    Weaver *weaver = &rewriter->weaver;
    uint32_t wide = TYPE(SpvOpTypeInt, 64, 0);
    uint32_t plane =
        VALUE(SpvOpBitcast, wide, VALUE(SpvOpLoad, weaver->types.pair, rewriter->plane));
    uint32_t offset = VALUE(SpvOpIMul, wide, VALUE(SpvOpUConvert, wide, tile),
                            GLOBAL(SpvOpConstant, wide, sizeof(TileSum), 0));
    return VALUE(SpvOpBitcast, weaver->types.pair, VALUE(SpvOpIAdd, wide, plane, offset));
}

// The first lane in each tile serves the others, all at once.
static void add_by_partition(Rewriter *rewriter, uint32_t tile, uint32_t ticks) {
    Weaver *weaver = &rewriter->weaver;
    const WeaverTypes *types = &weaver->types;
    module_require_capability(&weaver->module, SpvCapabilityGroupNonUniformPartitionedNV);
    module_require_extension(&weaver->module, "SPV_NV_shader_subgroup_partitioned");

    uint32_t partition = VALUE(SpvOpGroupNonUniformPartitionNV, types->quad, tile);
    uint32_t earlier = weaver_load_built_in(weaver, SpvBuiltInSubgroupLtMask, types->quad,
                                            "its SubgroupLtMask is a member of a block");
    uint32_t mates = MATH(CompositeExtract, partition, 0);
    uint32_t earlier_mates = MATH(BitwiseAnd, mates, MATH(CompositeExtract, earlier, 0));

    Choice leads = emit_if(weaver, TRUTH(IEqual, earlier_mates, WORD(0)));
    uint32_t fragments = MATH(BitCount, mates);
    uint32_t time = time_of(rewriter, ticks, fragments);
    emit_wide_add(weaver, address_of_sum(rewriter, tile), time, fragments);
    emit_end_if(weaver, leads);
}

static void write_finish(Rewriter *rewriter) {
    Weaver *weaver = &rewriter->weaver;
    rewriter->finish = emit_function(weaver, NULL);
    uint32_t now = emit_clock(weaver, SpvScopeSubgroup);
    uint32_t ticks = MATH(ISub, now, MATH(Load, rewriter->start));
    uint32_t tile = find_tile(rewriter);

    Choice lives = emit_if(weaver, TRUTH(Load, weaver->is_live));
    if (rewriter->options->partitions && weaver->source->has_subgroups) {
        add_by_partition(rewriter, tile, ticks);
    } else {
        add_in_turns(rewriter, tile, ticks);
    }
    emit_end_if(weaver, lives);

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
        rewriter.real = TYPE(SpvOpTypeFloat, 32);
        rewriter.library = module_import(&weaver->module, "GLSL.std.450");
        rewriter.start = weaver_variable(weaver, weaver->types.word);
        rewriter.plane = weaver_variable(weaver, weaver->types.pair);
        write_finish(&rewriter);
        write_wrapper(&rewriter);
        weaver_copy_functions(weaver, finish_before_discard, &rewriter);
    }
    return weaver_close(weaver);
}
