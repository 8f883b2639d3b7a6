// The entry point becomes
//
//     start = clock(); original(); finish();
//
// and finish() is also called before each discard. The lanes of a wave share its clock, so one
// lane adds for all those in the same tile.
#include "spirv/heatmap.h"

#include "base/range.h"
#include "spirv/classes.h"
#include "spirv/emit.h"
#include "spirv/entry.h"

#include <float.h>
#include <spirv/unified1/GLSL.std.450.h>
#include <stddef.h>
#include <string.h>

enum {
    NARROWEST_CLOCK_BITS = 20 // on AMD's RDNA 2 and 3
};

// A sum with a large float is rounded into its low bits, which is quicker on GPUs than a
// conversion. These are the bits of such floats.
typedef struct {
    uint32_t across;
    uint32_t down;
    float step; // what their lowest bit is worth
} Rounders;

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

#define REAL_OF_BITS(bits) GLOBAL(SpvOpConstant, rewriter->real, bits)
#define REAL(number) REAL_OF_BITS(bits_of(number))
#define GLSL(name, ...) \
    VALUE(SpvOpExtInst, rewriter->real, rewriter->library, GLSLstd450##name, __VA_ARGS__)

// What to add to a place in tiles, so that rounding it gives its tile. A sample may lie on a
// tile's very edge.
static float rounding_shift(const Rewriter *rewriter) {
    const Weaver *weaver = &rewriter->weaver;
    float margin = 1.0F / 32 / (float)rewriter->options->tile_size;
    return rounds_floats_to_zero(&weaver->module, weaver->entry) ? margin : margin - 0.5F;
}

// Any floats of one exponent would serve. These mostly cancel in a tile's place, and spare a
// subtraction. With a power of two of tiles they spare a multiplication too.
static Rounders choose_rounders(uint32_t plane_tiles) {
    const uint32_t leeway = (1U << (FLT_MANT_DIG - 1)) - plane_tiles - 1;
    float step = 1.0F / (float)(1U << (31 - __builtin_clz(plane_tiles)));
    uint32_t least = bits_of(step / FLT_EPSILON);

    uint32_t pitch = plane_pitch(plane_tiles);
    uint32_t lack = -least * (pitch + 1);
    return (Rounders){
        .across = least + lack % pitch,
        .down = least + (uint32_t)smaller(lack / pitch, leeway),
        .step = step,
    };
}

// From 0 to 1 along a side of the plane. Clamping to 1 costs most GPUs nothing.
static uint32_t share_of_plane(Rewriter *rewriter, uint32_t position, uint32_t axis) {
    Weaver *weaver = &rewriter->weaver;
    float tiles = (float)rewriter->options->plane_tiles;
    float pixels = tiles * (float)rewriter->options->tile_size;

    uint32_t pixel = VALUE(SpvOpCompositeExtract, rewriter->real, position, axis);
    uint32_t share = GLSL(Fma, pixel, REAL(1 / pixels), REAL(rounding_shift(rewriter) / tiles));
    return GLSL(FClamp, share, REAL(0), REAL(1));
}

// The place of this fragment's sum in the plane.
static uint32_t find_tile(Rewriter *rewriter) {
    Weaver *weaver = &rewriter->weaver;
    uint32_t tiles = rewriter->options->plane_tiles;
    uint32_t position =
        weaver_load_built_in(weaver, SpvBuiltInFragCoord, TYPE(SpvOpTypeVector, rewriter->real, 4),
                             "its FragCoord is a member of a block");

    Rounders rounders = choose_rounders(tiles);
    uint32_t side = REAL((float)tiles * rounders.step);
    uint32_t x =
        GLSL(Fma, share_of_plane(rewriter, position, 0), side, REAL_OF_BITS(rounders.across));
    uint32_t y =
        GLSL(Fma, share_of_plane(rewriter, position, 1), side, REAL_OF_BITS(rounders.down));

    uint32_t pitch = plane_pitch(tiles);
    uint32_t place = MATH(IAdd, MATH(IMul, MATH(Bitcast, y), WORD(pitch)), MATH(Bitcast, x));
    return MATH(ISub, place, WORD(rounders.down * pitch + rounders.across));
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

// The lane whose `rank` is 0 adds for its mates.
static void add_for_mates(Rewriter *rewriter, uint32_t rank, uint32_t tile, uint32_t ticks,
                          uint32_t mates) {
    Weaver *weaver = &rewriter->weaver;
    Choice leads = emit_if(weaver, TRUTH(IEqual, rank, WORD(0)));
    uint32_t fragments = MATH(BitCount, mates);
    uint32_t time = time_of(rewriter, ticks, fragments);
    emit_wide_add(weaver, address_of_sum(rewriter, tile), time, fragments);
    emit_end_if(weaver, leads);
}

// The first lane in each tile serves the others, all at once. Counting lanes is slow, and most
// waves lie whole in one tile. There the lane's number finds the leader: with any other test,
// NVIDIA's compiler adds code of its own to merge the lanes' atomics.
static void add_by_partition(Rewriter *rewriter, uint32_t tile, uint32_t ticks) {
    Weaver *weaver = &rewriter->weaver;
    const WeaverTypes *types = &weaver->types;
    module_require_capability(&weaver->module, SpvCapabilityGroupNonUniformPartitionedNV);
    module_require_extension(&weaver->module, "SPV_NV_shader_subgroup_partitioned");
    uint32_t partition = VALUE(SpvOpGroupNonUniformPartitionNV, types->quad, tile);
    uint32_t mates = MATH(CompositeExtract, partition, 0);

    Choice is_whole = emit_if(weaver, TRUTH(IEqual, mates, WORD(UINT32_MAX)));
    uint32_t lane = weaver_load_built_in(weaver, SpvBuiltInSubgroupLocalInvocationId, types->word,
                                         "its SubgroupLocalInvocationId is a member of a block");
    add_for_mates(rewriter, lane, tile, ticks, WORD(UINT32_MAX));

    emit_else(weaver, &is_whole);
    uint32_t earlier = weaver_load_built_in(weaver, SpvBuiltInSubgroupLtMask, types->quad,
                                            "its SubgroupLtMask is a member of a block");
    uint32_t earlier_mates = MATH(BitwiseAnd, mates, MATH(CompositeExtract, earlier, 0));
    add_for_mates(rewriter, earlier_mates, tile, ticks, mates);
    emit_end_if(weaver, is_whole);
}

static void write_finish(Rewriter *rewriter) {
    Weaver *weaver = &rewriter->weaver;
    rewriter->finish = emit_function(weaver, NULL);

    Choice lives = emit_if(weaver, TRUTH(Load, weaver->is_live));
    uint32_t now = emit_clock(weaver, SpvScopeSubgroup);
    uint32_t ticks = MATH(ISub, now, MATH(Load, rewriter->start));
    uint32_t tile = find_tile(rewriter);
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
