// Outside loops, a wave adds to memory at once. Inside them, each lane keeps sums of its own,
// which the wave adds up as it ends.
//
// A sample is settled only when the next stretch opens. Were there a branch between the closing
// clock and the stretch's end, compilers would move the work that is to be timed behind it.
#include "spirv/profiler.h"

#include <stddef.h>

enum {
    SUM_SIZE = sizeof(uint64_t),
    SUMS_PER_SLOT = sizeof(StretchSums) / SUM_SIZE,

    // A sample is cut to this plus so much for its weight. Beyond that, the wave was not waiting
    // for memory but for its turn to run.
    LONGEST_WAIT = 4096,
    LONGEST_WAIT_PER_WEIGHT = 32
};

#define SUM_OF(slot, member)                          \
    MATH(IAdd, MATH(IMul, slot, WORD(SUMS_PER_SLOT)), \
         WORD(offsetof(StretchSums, member) / SUM_SIZE))

static uint32_t address_of(Profiler *profiler, uint32_t sum) {
    Weaver *weaver = &profiler->weaver;
    uint32_t offset =
        MATH(IAdd, MATH(IMul, sum, WORD(SUM_SIZE)), WORD(offsetof(ProfileShard, slots)));
    return emit_offset(weaver, VALUE(SpvOpLoad, weaver->types.pair, profiler->shard), offset);
}

static void add_with_carry(Profiler *profiler, uint32_t sum, uint32_t amount) {
    Weaver *weaver = &profiler->weaver;
    uint32_t address = address_of(profiler, sum);
    if (profiler->options->adds_wide) {
        emit_wide_add(weaver, address, amount, WORD(0));
        return;
    }

    uint32_t total = MATH(IAdd, emit_atomic_add(weaver, address, amount), amount);

    Choice carried = emit_if(weaver, TRUTH(ULessThan, total, amount));
    emit_atomic_add(weaver, emit_offset(weaver, address, WORD(sizeof(uint32_t))), WORD(1));
    emit_end_if(weaver, carried);
}

static uint32_t kept_sum(Profiler *profiler, uint32_t sum) {
    Weaver *weaver = &profiler->weaver;
    uint32_t pointer = TYPE(SpvOpTypePointer, SpvStorageClassPrivate, weaver->types.word);
    return VALUE(SpvOpAccessChain, pointer, profiler->kept, sum);
}

static void increase(Weaver *weaver, uint32_t variable, uint32_t amount) {
    STORE(variable, MATH(IAdd, MATH(Load, variable), amount));
}

static void raise_to(Weaver *weaver, uint32_t variable, uint32_t word) {
    uint32_t known = MATH(Load, variable);
    STORE(variable, MATH(Select, TRUTH(ULessThan, known, word), word, known));
}

// A carry makes the wave wait, and only a stretch in a loop can need one.
static uint32_t write_count(Profiler *profiler, bool may_carry) {
    Weaver *weaver = &profiler->weaver;
    uint32_t slot;
    uint32_t function = emit_function(weaver, &slot);
    Choice lives = emit_if(weaver, TRUTH(Load, weaver->is_live));
    uint32_t lanes = emit_count_lanes(weaver, emit_truth(weaver, true));

    Choice leads = emit_if(weaver, emit_is_leader(weaver));
    if (may_carry) {
        add_with_carry(profiler, SUM_OF(slot, executions), lanes);
    } else {
        emit_atomic_add(weaver, address_of(profiler, SUM_OF(slot, executions)), lanes);
    }
    emit_end_if(weaver, leads);

    emit_end_if(weaver, lives);
    emit_function_end(weaver);
    return function;
}

typedef struct {
    uint32_t slot;
    uint32_t lanes;
    uint32_t ticks;
} Sample;

static void keep_sample(Profiler *profiler, Sample sample) {
    Weaver *weaver = &profiler->weaver;
    increase(weaver, kept_sum(profiler, SUM_OF(sample.slot, samples)), WORD(1));
    increase(weaver, kept_sum(profiler, SUM_OF(sample.slot, sampled_lanes)), sample.lanes);
    increase(weaver, kept_sum(profiler, SUM_OF(sample.slot, ticks)), sample.ticks);
    raise_to(weaver, kept_sum(profiler, SUM_OF(sample.slot, least)), MATH(Not, sample.ticks));
}

static void add_sample(Profiler *profiler, Sample sample) {
    Weaver *weaver = &profiler->weaver;
    emit_atomic_add(weaver, address_of(profiler, SUM_OF(sample.slot, samples)), WORD(1));
    emit_atomic_add(weaver, address_of(profiler, SUM_OF(sample.slot, sampled_lanes)), sample.lanes);
    emit_atomic(weaver, SpvOpAtomicUMax, address_of(profiler, SUM_OF(sample.slot, least)),
                MATH(Not, sample.ticks));
    add_with_carry(profiler, SUM_OF(sample.slot, ticks), sample.ticks);
}

// Any sample may go to memory. The code that keeps one is slow to compile, and so stands only where
// that is worth it.
static void settle_sample(Profiler *profiler, bool may_keep) {
    Weaver *weaver = &profiler->weaver;
    Sample sample = {.slot = MATH(Load, profiler->sample.slot)};
    sample.lanes = MATH(Load, profiler->sample.lanes);
    sample.ticks = MATH(Load, profiler->sample.ticks);
    Choice has_one = emit_if(weaver, TRUTH(INotEqual, sample.lanes, WORD(0)));

    if (may_keep) {
        Choice keeps =
            emit_if(weaver, TRUTH(ULessThan, sample.slot, WORD(profiler->outline.kept_slots)));
        keep_sample(profiler, sample);
        emit_else(weaver, &keeps);
        add_sample(profiler, sample);
        emit_end_if(weaver, keeps);
    } else {
        add_sample(profiler, sample);
    }

    emit_end_if(weaver, has_one);
    STORE(profiler->sample.lanes, WORD(0));
}

static uint32_t write_open(Profiler *profiler, bool may_keep) {
    Weaver *weaver = &profiler->weaver;
    uint32_t slot;
    uint32_t function = emit_function(weaver, &slot);
    Choice timed = emit_if(weaver, TRUTH(Load, profiler->is_timed));

    Choice lives = emit_if(weaver, TRUTH(Load, weaver->is_live));
    uint32_t lanes = emit_count_lanes(weaver, emit_truth(weaver, true));
    uint32_t share = MATH(Select, emit_is_leader(weaver), lanes, WORD(0));
    settle_sample(profiler, may_keep);
    STORE(profiler->sample.lanes, share);
    emit_end_if(weaver, lives);

    STORE(profiler->sample.slot, slot);
    STORE(profiler->sample.ticks, emit_clock(weaver, SpvScopeSubgroup));
    emit_end_if(weaver, timed);
    emit_function_end(weaver);
    return function;
}

// Nothing ties arithmetic to the clock, so a compiler may put it off until its results are used.
// It cannot, once a branch to some effect depends on them. They come last in its condition:
// lavapipe 22.3 reads one from the left, and overwrites memory if it meets a late uniform buffer.
static void await_results(Profiler *profiler, uint32_t digest) {
    Weaver *weaver = &profiler->weaver;
    uint32_t is_rare = TRUTH(IEqual, MATH(Load, profiler->sample.ticks), digest);
    Choice rarely = emit_if(weaver, TRUTH(LogicalAnd, TRUTH(Load, weaver->is_live), is_rare));
    emit_write(weaver, weaver->types.word, VALUE(SpvOpLoad, weaver->types.pair, profiler->shard),
               digest);
    emit_end_if(weaver, rarely);
}

// A clock that seems to have run backwards belongs to a wave that has moved, and gives no sample.
static uint32_t write_close(Profiler *profiler) {
    Weaver *weaver = &profiler->weaver;
    uint32_t longest;
    uint32_t function = emit_function(weaver, &longest);
    Choice timed = emit_if(weaver, TRUTH(Load, profiler->is_timed));
    await_results(profiler, MATH(Load, profiler->sample.digest));
    uint32_t now = emit_clock(weaver, SpvScopeSubgroup);
    uint32_t ticks = MATH(ISub, now, MATH(Load, profiler->sample.ticks));

    STORE(profiler->sample.ticks, MATH(Select, TRUTH(ULessThan, ticks, longest), ticks, longest));
    STORE(profiler->sample.lanes, MATH(Select, TRUTH(SLessThan, ticks, WORD(0)), WORD(0),
                                       MATH(Load, profiler->sample.lanes)));
    emit_end_if(weaver, timed);
    emit_function_end(weaver);
    return function;
}

static uint32_t kept_sums(const Profiler *profiler) {
    return profiler->outline.kept_slots * SUMS_PER_SLOT;
}

void sums_declare(Profiler *profiler) {
    Weaver *weaver = &profiler->weaver;
    uint32_t word = weaver->types.word;
    profiler->sample.slot = weaver_variable(weaver, word);
    profiler->sample.lanes = weaver_variable(weaver, word);
    profiler->sample.ticks = weaver_variable(weaver, word);
    profiler->sample.digest = weaver_variable(weaver, word);
    for (uint32_t slot = 0; slot < profiler->outline.kept_slots; slot++) {
        profiler->counters[slot] = weaver_variable(weaver, word);
    }
    if (profiler->outline.kept_slots) {
        profiler->cursor = weaver_variable(weaver, word);
        profiler->kept =
            weaver_variable(weaver, TYPE(SpvOpTypeArray, word, WORD(kept_sums(profiler))));
        profiler->open_kept = write_open(profiler, true);
    }

    profiler->count = write_count(profiler, false);
    profiler->count_often = write_count(profiler, true);
    profiler->open = write_open(profiler, false);
    profiler->close = write_close(profiler);
}

static void open_slot(Profiler *profiler, uint32_t slot) {
    Weaver *weaver = &profiler->weaver;
    CALL(slot < profiler->outline.kept_slots ? profiler->open_kept : profiler->open, WORD(slot));
}

void sums_begin(Profiler *profiler) {
    Weaver *weaver = &profiler->weaver;
    uint32_t zero = WORD(0);
    STORE(profiler->sample.slot, zero);
    STORE(profiler->sample.lanes, zero);
    STORE(profiler->sample.ticks, zero);
    STORE(profiler->sample.digest, zero);
    for (uint32_t slot = 0; slot < profiler->outline.kept_slots; slot++) {
        STORE(profiler->counters[slot], zero);
    }

    Choice timed = emit_if(weaver, TRUTH(Load, profiler->is_timed));
    for (uint32_t sum = 0; sum < kept_sums(profiler); sum++) {
        STORE(kept_sum(profiler, WORD(sum)), zero);
    }
    for (int sample = 0; sample < CLOCK_SAMPLES; sample++) {
        open_slot(profiler, CLOCK_SLOT);
        CALL(profiler->close, WORD(LONGEST_WAIT));
    }
    emit_end_if(weaver, timed);
}

void sums_enter(Profiler *profiler, const Stretch *stretch) {
    Weaver *weaver = &profiler->weaver;
    const Outline *outline = &profiler->outline;
    bool is_counted = stretch == &outline->stretches.items[stretch->counter];

    if (is_counted && stretch->slot < outline->kept_slots) {
        increase(weaver, profiler->counters[stretch->slot], WORD(1));
    } else if (is_counted) {
        CALL(stretch->depth ? profiler->count_often : profiler->count, WORD(stretch->slot));
    }
    if (stretch->weight) {
        open_slot(profiler, stretch->slot);
    }
}

void sums_leave(Profiler *profiler, const Stretch *stretch) {
    Weaver *weaver = &profiler->weaver;
    if (!stretch->weight) {
        return;
    }

    STORE(profiler->sample.digest, emit_digest_of_results(weaver, profiler->values, stretch));
    uint32_t usual = LONGEST_WAIT + stretch->weight * LONGEST_WAIT_PER_WEIGHT;
    CALL(profiler->close, WORD(stretch->slowest >= CLASS_RAY_QUERY ? INT32_MAX : usual));
}

static void flush_sum(Profiler *profiler, uint32_t sum) {
    Weaver *weaver = &profiler->weaver;
    uint32_t own = MATH(Load, kept_sum(profiler, sum));
    uint32_t total = emit_reduce(weaver, SpvOpGroupNonUniformIAdd, own);
    uint32_t most = emit_reduce(weaver, SpvOpGroupNonUniformUMax, own);
    uint32_t is_least = TRUTH(IEqual, MATH(UMod, sum, WORD(SUMS_PER_SLOT)),
                              WORD(offsetof(StretchSums, least) / SUM_SIZE));

    Choice leads =
        emit_if(weaver, TRUTH(LogicalAnd, emit_is_leader(weaver), TRUTH(INotEqual, most, WORD(0))));
    Choice kind = emit_if(weaver, TRUTH(LogicalAnd, is_least, TRUTH(Load, profiler->is_timed)));
    emit_atomic(weaver, SpvOpAtomicUMax, address_of(profiler, sum), most);
    emit_else(weaver, &kind);
    add_with_carry(profiler, sum, total);
    emit_end_if(weaver, kind);
    emit_end_if(weaver, leads);
}

// A wave that is not timed has only executions, the first sum of each slot.
static void flush_in_loop(Profiler *profiler) {
    Weaver *weaver = &profiler->weaver;
    for (uint32_t slot = 0; slot < profiler->outline.kept_slots; slot++) {
        STORE(kept_sum(profiler, WORD(slot * SUMS_PER_SLOT)), MATH(Load, profiler->counters[slot]));
    }

    uint32_t step = MATH(Select, TRUTH(Load, profiler->is_timed), WORD(1), WORD(SUMS_PER_SLOT));
    STORE(profiler->cursor, WORD(0));
    Loop loop = emit_do(weaver);
    uint32_t sum = MATH(Load, profiler->cursor);
    flush_sum(profiler, sum);

    uint32_t next = MATH(IAdd, sum, step);
    STORE(profiler->cursor, next);
    emit_while(weaver, loop, TRUTH(ULessThan, next, WORD(kept_sums(profiler))));
}

// The loop is less code, but it keeps the sums in memory, which a short shader would wait for.
static void flush_counters(Profiler *profiler) {
    Weaver *weaver = &profiler->weaver;
    uint32_t totals[MOST_KEPT_SLOTS] = {0};
    for (uint32_t slot = 0; slot < profiler->outline.kept_slots; slot++) {
        totals[slot] =
            emit_reduce(weaver, SpvOpGroupNonUniformIAdd, MATH(Load, profiler->counters[slot]));
    }

    Choice leads = emit_if(weaver, emit_is_leader(weaver));
    for (uint32_t slot = 0; slot < profiler->outline.kept_slots; slot++) {
        add_with_carry(profiler, WORD(slot * SUMS_PER_SLOT), totals[slot]);
    }
    emit_end_if(weaver, leads);
}

void sums_flush(Profiler *profiler) {
    Weaver *weaver = &profiler->weaver;
    settle_sample(profiler, false);
    if (profiler->outline.kept_slots == 0) {
        return;
    }
    if (!profiler->options->adds_wide) {
        flush_in_loop(profiler);
        return;
    }

    Choice timed = emit_if(weaver, TRUTH(Load, profiler->is_timed));
    flush_in_loop(profiler);
    emit_else(weaver, &timed);
    flush_counters(profiler);
    emit_end_if(weaver, timed);
}
