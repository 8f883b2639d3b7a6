// The entry point becomes
//
//     if (begin_wave()) { is_timed = true; original(); finish(); }
//     else { is_timed = false; original(); finish(); }
//
// A driver inlines both calls and folds the flag, so most waves run code that only counts.
// finish() is also called before each instruction that ends an invocation.
#include "spirv/entry.h"
#include "spirv/profiler.h"

static bool is_barrier(SpvOp op) {
    return op == SpvOpControlBarrier;
}

// Whether a workgroup's waves meet at some instruction, and so must all run the same copy.
static bool is_timed_by_workgroup(const Weaver *weaver) {
    SpvExecutionModel model = weaver->source->model;
    return model == SpvExecutionModelTaskEXT ||
           (model == SpvExecutionModelGLCompute && module_has_op(&weaver->module, is_barrier));
}

// The invocations of a patch, and of a quad without subgroups, have no way to agree on a copy. The
// workgroups of a mesh shader are numbered anew for each task, so too many would be among the
// first. The quad operations of a fork would make helpers take part in a fragment shader's own
// subgroup operations, and so change their results.
static bool may_fork(const Weaver *weaver) {
    SpvExecutionModel model = weaver->source->model;
    if (model == SpvExecutionModelFragment) {
        return weaver->source->has_subgroups && !module_has_op(&weaver->module, op_spans_subgroup);
    }
    return model != SpvExecutionModelTessellationControl && model != SpvExecutionModelMeshEXT;
}

static void write_finish(Profiler *profiler) {
    Weaver *weaver = &profiler->weaver;
    profiler->finish = emit_function(weaver, NULL);

    Choice lives = emit_if(weaver, TRUTH(Load, weaver->is_live));
    waves_end(profiler);
    sums_flush(profiler);
    emit_end_if(weaver, lives);

    STORE(weaver->is_live, emit_truth(weaver, false));
    emit_function_end(weaver);
}

static void run_original(Profiler *profiler, uint32_t is_timed) {
    Weaver *weaver = &profiler->weaver;
    STORE(profiler->is_timed, is_timed);
    sums_begin(profiler);
    CALL(entry_function(weaver->entry));
    CALL(profiler->finish);
}

// Derivatives need a whole quad on one path, and only quad operations surely reach its helpers.
static uint32_t spread_over_quad(Weaver *weaver, uint32_t truth) {
    module_require_capability(&weaver->module, SpvCapabilityGroupNonUniformQuad);
    uint32_t word = MATH(Select, truth, WORD(1), WORD(0));
    for (uint32_t direction = 0; direction < 2; direction++) {
        word = MATH(BitwiseOr, word,
                    MATH(GroupNonUniformQuadSwap, WORD(SpvScopeSubgroup), word, WORD(direction)));
    }
    return TRUTH(INotEqual, word, WORD(0));
}

static void run_measured(Profiler *profiler) {
    Weaver *weaver = &profiler->weaver;
    uint32_t is_timed = waves_begin(profiler, is_timed_by_workgroup(weaver));
    if (!may_fork(weaver)) {
        run_original(profiler, is_timed);
        return;
    }

    bool has_quads = weaver->source->model == SpvExecutionModelFragment;
    Choice fork = emit_if(weaver, has_quads ? spread_over_quad(weaver, is_timed) : is_timed);
    run_original(profiler, emit_truth(weaver, true));
    emit_else(weaver, &fork);
    run_original(profiler, emit_truth(weaver, false));
    emit_end_if(weaver, fork);
}

static void write_wrapper(Profiler *profiler) {
    Weaver *weaver = &profiler->weaver;
    weaver_begin_wrapper(weaver);
    uint32_t address = emit_address(weaver, profiler->options->switch_address);
    uint32_t is_on = TRUTH(INotEqual, emit_read(weaver, weaver->types.word, address), WORD(0));
    STORE(weaver->is_live, TRUTH(LogicalAnd, TRUTH(Load, weaver->is_live), is_on));
    run_measured(profiler);
    emit_function_end(weaver);
}

// Several stretches may begin and end before one instruction.
static void pass_boundaries(Profiler *profiler, uint32_t position) {
    const Outline *outline = &profiler->outline;
    while (profiler->next_stretch < outline->stretches.count) {
        const Stretch *stretch = &outline->stretches.items[profiler->next_stretch];
        if (position < (profiler->is_in_stretch ? stretch->closes : stretch->opens)) {
            return;
        }

        if (profiler->is_in_stretch) {
            sums_leave(profiler, stretch);
            profiler->next_stretch++;
        } else {
            sums_enter(profiler, stretch);
        }
        profiler->is_in_stretch = !profiler->is_in_stretch;
    }
}

static void measure_before(void *context, const Instruction *instruction) {
    Profiler *profiler = context;
    Weaver *weaver = &profiler->weaver;
    pass_boundaries(profiler, position_of(&weaver->module, instruction));

    if (op_ends_invocation(instruction->op)) {
        CALL(profiler->finish);
    } else if (op_traces_ray(instruction->op) || instruction->op == SpvOpRayQueryInitializeKHR) {
        waves_count_ray(profiler);
    }
}

static void add_profile(Profiler *profiler) {
    Weaver *weaver = &profiler->weaver;
    profiler->values = survey_values(&weaver->module);
    if (!profiler->values || !outline_make(&profiler->outline, &weaver->module, weaver->entry)) {
        weaver->obstacle = "its entry point has no code that can be followed";
        return;
    }
    uint32_t most = profiler->options->most_stretches;
    if (most && profiler->outline.stretches.count > most) {
        weaver->obstacle =
            "it has so many branches that this driver would take minutes to compile it";
        return;
    }

    profiler->is_timed = weaver_variable(weaver, weaver->types.boolean);
    waves_declare(profiler);
    sums_declare(profiler);
    write_finish(profiler);
    write_wrapper(profiler);
    weaver_copy_functions(weaver, measure_before, profiler);
}

Rewritten spirv_add_profile(const ShaderSource *source, const ProfileOptions *options,
                            uint32_t *slots) {
    Profiler profiler = {.options = options};
    if (weaver_open(&profiler.weaver, source)) {
        add_profile(&profiler);
    }

    *slots = outline_slots(&profiler.outline);
    outline_free(&profiler.outline);
    free(profiler.values);
    return weaver_close(&profiler.weaver);
}
