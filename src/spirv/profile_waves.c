// Each wave draws a ticket in its shard. That says whether it is timed, and whether it is logged.
#include "spirv/profiler.h"

#include <stddef.h>

#define NOT_LOGGED UINT32_MAX
#define GOLDEN_RATIO 0x9E3779B1U

enum {
    // The first are all timed, so that a small draw has times too. The period is odd so as not to
    // follow the thinning of the log.
    FIRST_TIMED = 2,
    TIMING_PERIOD = 61,

    // Fragments leave a GPU in order, so one timed wave holds up many. In a long shader it is slow
    // enough to tell by itself.
    SPARSE_TIMING_PERIOD = 509,
    MOST_SLOTS_OF_SHORT_SHADER = 64
};

static uint32_t shard_count(const Profiler *profiler) {
    return profile_shard_count(outline_slots(&profiler->outline));
}

void waves_declare(Profiler *profiler) {
    Weaver *weaver = &profiler->weaver;
    profiler->shard = weaver_variable(weaver, weaver->types.pair);
    profiler->ticket = weaver_variable(weaver, weaver->types.word);
    profiler->record = weaver_variable(weaver, weaver->types.word);
    profiler->shape = weaver_variable(weaver, weaver->types.word);
    profiler->rays = weaver_variable(weaver, weaver->types.word);

    if (weaver->source->has_subgroups) {
        module_require_capability(&weaver->module, SpvCapabilityGroupNonUniformArithmetic);
    }
}

// Its high bits are the well-mixed ones.
static uint32_t mix(Weaver *weaver, uint32_t word) {
    return MATH(ShiftRightLogical, MATH(IMul, word, WORD(GOLDEN_RATIO)), WORD(16));
}

static uint32_t is_picked(Profiler *profiler, uint32_t number, uint32_t mixed) {
    Weaver *weaver = &profiler->weaver;
    bool is_costly = weaver->source->model == SpvExecutionModelFragment ||
                     outline_slots(&profiler->outline) > MOST_SLOTS_OF_SHORT_SHADER;
    uint32_t period = is_costly ? SPARSE_TIMING_PERIOD : TIMING_PERIOD;
    return TRUTH(LogicalOr, TRUTH(ULessThan, number, WORD(FIRST_TIMED)),
                 TRUTH(IEqual, MATH(UMod, mixed, WORD(period)), WORD(0)));
}

static uint32_t pick_workgroup(Profiler *profiler) {
    Weaver *weaver = &profiler->weaver;
    uint32_t group = weaver_load_built_in(weaver, SpvBuiltInWorkgroupId,
                                          TYPE(SpvOpTypeVector, weaver->types.word, 3),
                                          "its WorkgroupId is a member of a block");
    uint32_t number = WORD(0);
    for (uint32_t axis = 3; axis-- > 0;) {
        number = MATH(IAdd, MATH(IMul, number, WORD(4099)), MATH(CompositeExtract, group, axis));
    }
    return is_picked(profiler, number, mix(weaver, number));
}

// The leader runs this, and `variable` goes to the other lanes afterwards.
static void share_from_leader(Weaver *weaver, Choice leads, uint32_t variable) {
    emit_end_if(weaver, leads);
    STORE(variable, emit_leader_value(weaver, MATH(Load, variable)));
}

static void draw_ticket(Profiler *profiler) {
    Weaver *weaver = &profiler->weaver;
    uint32_t chance = mix(weaver, emit_leader_value(weaver, emit_clock(weaver, SpvScopeSubgroup)));
    uint32_t offset = MATH(IMul, MATH(UMod, chance, WORD(shard_count(profiler))),
                           WORD(profile_shard_size(outline_slots(&profiler->outline))));
    uint32_t shard = emit_offset(weaver, PLACE(shards), offset);
    STORE(profiler->shard, shard);

    Choice leads = emit_if(weaver, emit_is_leader(weaver));
    STORE(profiler->ticket,
          emit_atomic_add(weaver, emit_offset(weaver, shard, WORD(offsetof(ProfileShard, waves))),
                          WORD(1)));
    share_from_leader(weaver, leads, profiler->ticket);
}

// One less than the power of two that a logged wave with this ticket stands for.
static uint32_t thinning_mask(Profiler *profiler, uint32_t ticket) {
    Weaver *weaver = &profiler->weaver;
    uint32_t mask = MATH(UDiv, ticket, WORD(WAVES_LOGGED_IN_FULL / shard_count(profiler)));
    for (uint32_t shift = 1; shift < 32; shift *= 2) {
        mask = MATH(BitwiseOr, mask, MATH(ShiftRightLogical, mask, WORD(shift)));
    }
    return mask;
}

static uint32_t address_in_record(Profiler *profiler, size_t member) {
    Weaver *weaver = &profiler->weaver;
    uint32_t start = MATH(IMul, MATH(Load, profiler->record), WORD(sizeof(WaveRecord)));
    return emit_offset(weaver, PLACE(wave_log), MATH(IAdd, start, WORD(member)));
}

static void log_end(Profiler *profiler, uint32_t end, uint32_t rays) {
    Weaver *weaver = &profiler->weaver;
    uint32_t quad = weaver->types.quad;
    uint32_t weight = MATH(IAdd, thinning_mask(profiler, MATH(Load, profiler->ticket)), WORD(1));
    emit_write(
        weaver, quad, address_in_record(profiler, offsetof(WaveRecord, end)),
        VALUE(SpvOpCompositeConstruct, quad, end, rays, weight, MATH(Load, profiler->shape)));
}

// An intersection shader can be ended from outside, so its record is whole from the start.
static void log_start(Profiler *profiler, uint32_t start, uint32_t is_timed) {
    Weaver *weaver = &profiler->weaver;
    uint32_t quad = weaver->types.quad;
    uint32_t ticket = MATH(Load, profiler->ticket);
    uint32_t mask = thinning_mask(profiler, ticket);
    uint32_t is_logged = TRUTH(IEqual, MATH(BitwiseAnd, ticket, mask), WORD(0));
    uint32_t lanes = emit_count_lanes(weaver, emit_truth(weaver, true));
    STORE(profiler->shape, MATH(IAdd, lanes, MATH(Select, is_timed, WORD(1 << 16), WORD(0))));

    Choice leads = emit_if(weaver, TRUTH(LogicalAnd, emit_is_leader(weaver), is_logged));
    uint32_t number = emit_atomic_add(weaver, PLACE(wave_cursor), WORD(1));
    STORE(profiler->record, MATH(UMod, number, WORD(WAVE_LOG_RECORDS)));
    emit_write(
        weaver, quad, address_in_record(profiler, offsetof(WaveRecord, number)),
        VALUE(SpvOpCompositeConstruct, quad, number, WORD(profiler->options->number), start));
    if (weaver->source->model == SpvExecutionModelIntersectionKHR) {
        log_end(profiler, MATH(CompositeExtract, start, 0), WORD(0));
    }
    share_from_leader(weaver, leads, profiler->record);
}

uint32_t waves_begin(Profiler *profiler, bool by_workgroup) {
    Weaver *weaver = &profiler->weaver;
    bool logs = profiler->options->logs_waves;
    uint32_t start = logs ? VALUE(SpvOpReadClockKHR, weaver->types.pair, WORD(SpvScopeDevice)) : 0;
    STORE(profiler->is_timed, emit_truth(weaver, false));
    STORE(profiler->shard, emit_address(weaver, 0));
    STORE(profiler->ticket, WORD(0));
    STORE(profiler->record, WORD(NOT_LOGGED));
    STORE(profiler->shape, WORD(0));
    STORE(profiler->rays, WORD(0));

    Choice lives = emit_if(weaver, TRUTH(Load, weaver->is_live));
    draw_ticket(profiler);
    uint32_t ticket = MATH(Load, profiler->ticket);
    uint32_t picked = by_workgroup ? pick_workgroup(profiler) : is_picked(profiler, ticket, ticket);
    STORE(profiler->is_timed, picked);
    if (logs) {
        log_start(profiler, start, picked);
    }
    emit_end_if(weaver, lives);
    return TRUTH(Load, profiler->is_timed);
}

void waves_count_ray(Profiler *profiler) {
    Weaver *weaver = &profiler->weaver;
    STORE(profiler->rays, MATH(IAdd, MATH(Load, profiler->rays), WORD(1)));
}

void waves_end(Profiler *profiler) {
    Weaver *weaver = &profiler->weaver;
    if (!profiler->options->logs_waves) {
        return;
    }

    Choice logged =
        emit_if(weaver, TRUTH(INotEqual, MATH(Load, profiler->record), WORD(NOT_LOGGED)));
    uint32_t end = emit_clock(weaver, SpvScopeDevice);
    uint32_t rays = emit_reduce(weaver, SpvOpGroupNonUniformIAdd, MATH(Load, profiler->rays));

    Choice leads = emit_if(weaver, emit_is_leader(weaver));
    log_end(profiler, end, rays);
    emit_end_if(weaver, leads);
    emit_end_if(weaver, logged);
}
