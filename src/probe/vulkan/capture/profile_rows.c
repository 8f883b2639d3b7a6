// A stretch's time is that of one execution, less the clock's own cost, times its executions.
// Its instructions share that by their weights, and blocks and lines are sums of instructions.
#include "probe/core/intern.h"
#include "probe/core/stream.h"
#include "probe/vulkan/capture/profile.h"
#include "spirv/entry.h"
#include "spirv/lines.h"
#include "spirv/outline.h"

#include <float.h>

#define NO_REAL (-0.0)

enum {
    WARM_SAMPLES = 32 // of the clock; some of so many have run with warm caches
};

// What is known of an instruction, or of several together.
typedef struct {
    SourceLine source;
    const Stretch *stretch; // of the most executed one
    int64_t executions;
    int64_t ticks;
    uint32_t weight;
    bool has_ticks;
} Figures;

typedef struct {
    const Profile *profile;
    Module module;
    Outline outline;
    double clock_ticks;
    Figures *figures; // by position
    ShaderProfileRow row;
} Reading;

static const StretchSums *sums_of(const Reading *reading, const Stretch *stretch) {
    return &reading->profile->slots[stretch->slot];
}

static int64_t executions_of(const Reading *reading, const Stretch *stretch) {
    return (int64_t)sums_of(reading, &reading->outline.stretches.items[stretch->counter])
        ->executions;
}

static double mean_of(uint64_t total, uint64_t count) {
    return count ? (double)total / (double)count : NO_REAL;
}

static bool sees_waves(const Reading *reading) {
    return reading->profile->use.gauge->source.has_subgroups;
}

static bool runs_on_cpu(const Reading *reading) {
    return reading->profile->use.gauge->runs_on_cpu;
}

static double lanes_of(const Reading *reading, const Stretch *stretch) {
    const StretchSums *sums = sums_of(reading, stretch);
    return sees_waves(reading) ? mean_of(sums->sampled_lanes, sums->samples) : NO_REAL;
}

// Its executions by waves, if those that were not timed had as many active lanes. Waves that
// cannot be seen are taken to be full.
static double wave_executions_of(const Reading *reading, const Stretch *stretch) {
    const StretchSums *sums = sums_of(reading, stretch);
    uint32_t unseen = sees_waves(reading) ? 1 : reading->profile->use.gauge->wave_size;
    return (double)executions_of(reading, stretch) * mean_of(sums->samples, sums->sampled_lanes) /
           unseen;
}

// On a GPU, all beyond the shortest sample is waiting for other waves, which it lays mostly on a
// wave's first lines. A CPU's clock may move in steps as long as a stretch, which only the mean
// evens out. There, what lies far beyond is cold caches and interrupts.
static double steady_time_of(const Reading *reading, const StretchSums *sums) {
    double least = sums->samples ? (double)(uint32_t)~sums->least : NO_REAL;
    if (!runs_on_cpu(reading)) {
        return least;
    }

    double mean = mean_of(sums->ticks, sums->samples);
    return least > 0 && mean > 2 * least ? 2 * least : mean;
}

// There are two measures, each of which a compiler can make too small: our empty stretches, and the
// shader's quickest if it has one that does next to nothing. A small draw runs the former cold,
// which spoils its shortest sample, and its mean.
static double cost_of_clock(const Reading *reading) {
    double quickest = DBL_MAX;
    bool has_trifle = false;
    array_each (stretch, &reading->outline.stretches) {
        const StretchSums *sums = sums_of(reading, stretch);
        if (sums->samples) {
            double time = steady_time_of(reading, sums);
            quickest = time < quickest ? time : quickest;
            has_trifle |= stretch->weight <= class_weight(CLASS_ARITHMETIC);
        }
    }

    const StretchSums *empty = &reading->profile->slots[CLOCK_SLOT];
    double empty_time = steady_time_of(reading, empty);
    bool is_cold = empty->samples < WARM_SAMPLES || runs_on_cpu(reading);
    bool prefers_quickest = quickest < empty_time ? is_cold : has_trifle;
    return prefers_quickest ? quickest : empty_time;
}

// Arithmetic takes the same time whenever it runs. To see that takes a clock so fine that reading
// it shows.
static double time_of_one(const Reading *reading, const Stretch *stretch) {
    const StretchSums *sums = sums_of(reading, stretch);
    bool is_steady = stretch->slowest < CLASS_MEMORY && reading->clock_ticks > 0;
    return is_steady ? steady_time_of(reading, sums) : mean_of(sums->ticks, sums->samples);
}

static void share_out(Reading *reading, const Stretch *stretch) {
    const StretchSums *sums = sums_of(reading, stretch);
    int64_t executions = executions_of(reading, stretch);
    double each = time_of_one(reading, stretch) - reading->clock_ticks;
    double ticks = each > 0 ? each * wave_executions_of(reading, stretch) : 0;

    for (uint32_t position = stretch->first; position < stretch->end; position++) {
        uint32_t weight = class_weight(reading->outline.classes[position]);
        reading->figures[position] = (Figures){
            .stretch = stretch,
            .executions = executions,
            .ticks = weight ? (int64_t)(ticks * weight / stretch->weight + 0.5) : 0,
            .weight = weight,
            .has_ticks = sums->samples || !executions,
        };
    }
}

static void find_lines(const Reading *reading) {
    SourceLine current = {0};
    array_each (instruction, &reading->module.instructions) {
        source_line_follow(&current, &reading->module, instruction);
        reading->figures[position_of(&reading->module, instruction)].source = current;
    }
}

typedef struct {
    Figures total;
    bool is_estimated; // it has a part of some stretch's time, not all of it
} Sum;

// The parts are in the module's order, so those of one stretch are together.
static Sum add_up(const Figures *parts, size_t count) {
    Sum sum = {.total = {.source = parts->source, .stretch = parts->stretch}};
    uint32_t weight_in_stretch = 0;
    bool has_gaps = false;

    for (const Figures *part = parts; part < parts + count; part++) {
        if (part->weight && part->executions > sum.total.executions) {
            sum.total.executions = part->executions;
            sum.total.stretch = part->stretch;
        }
        sum.total.ticks += part->ticks;
        has_gaps = has_gaps || (part->weight && !part->has_ticks);

        weight_in_stretch += part->weight;
        if (part + 1 == parts + count || part[1].stretch != part->stretch) {
            sum.is_estimated |= weight_in_stretch && weight_in_stretch != part->stretch->weight;
            weight_in_stretch = 0;
        }
    }
    sum.total.has_ticks = !has_gaps || sum.total.ticks;
    return sum;
}

static int64_t ticks_of(const Figures *figures) {
    return figures->has_ticks ? figures->ticks : MISSING;
}

static Text basis_of(const Reading *reading, const Sum *sum) {
    bool is_sampled = sees_waves(reading) && !sum->is_estimated;
    return !sum->total.has_ticks ? 0 : intern_text(is_sampled ? "sampled" : "estimated");
}

static void publish_block(const Reading *reading, const Block *block) {
    const Figures *first = &reading->figures[block->position];
    Sum sum = add_up(first, block->count);
    publish(&(ShaderBlockRow){
        .shader_profile = reading->row.id,
        .function = block->function,
        .label = block->label,
        .position = block->position,
        .instructions = block->count,
        .executions = first->executions,
        .samples = (int64_t)sums_of(reading, sum.total.stretch)->samples,
        .active_lanes = lanes_of(reading, sum.total.stretch),
        .ticks = ticks_of(&sum.total),
        .basis = basis_of(reading, &sum),
    });
}

static void publish_instruction(Reading *reading, const Instruction *instruction) {
    uint32_t position = position_of(&reading->module, instruction);
    const Figures *figures = &reading->figures[position];
    if (!figures->weight || !figures->executions) {
        return;
    }

    reading->row.ticks += figures->ticks;
    reading->row.rays += op_traces_ray(instruction->op) ? figures->executions : 0;
    reading->row.ray_queries +=
        instruction->op == SpvOpRayQueryInitializeKHR ? figures->executions : 0;
    publish(&(ShaderInstructionRow){
        .shader_profile = reading->row.id,
        .position = position,
        .class = intern_text(class_name(reading->outline.classes[position])),
        .callee = instruction->op == SpvOpFunctionCall ? operand(instruction, 3) : 0,
        .file = intern_text(figures->source.file),
        .line = figures->source.line,
        .executions = figures->executions,
        .ticks = ticks_of(figures),
    });
}

static int by_line(const Figures *left, const Figures *right) {
    int order = strcmp(left->source.file, right->source.file);
    return order ? order : ORDER(left->source.line, right->source.line);
}

static int by_line_and_stretch(const void *left, const void *right) {
    int order = by_line(left, right);
    return order ? order
                 : ORDER(((const Figures *)left)->stretch, ((const Figures *)right)->stretch);
}

static void publish_line(const Reading *reading, const Figures *parts, size_t count) {
    const ShaderProfileRow *profile = &reading->row;
    Sum sum = add_up(parts, count);
    publish(&(ShaderLineRow){
        .pipeline = profile->pipeline,
        .stage = profile->stage,
        .file = intern_text(parts->source.file),
        .line = parts->source.line,
        .executions = sum.total.executions,
        .ticks = ticks_of(&sum.total),
        .frame = profile->frame,
        .shader_profile = profile->id,
        .hash = profile->hash,
        .active_lanes = lanes_of(reading, sum.total.stretch),
        .basis = basis_of(reading, &sum),
    });
}

// Reorders the figures, so it comes last.
static void publish_lines(const Reading *reading) {
    Figures *parts = reading->figures;
    size_t count = 0;
    for (size_t position = 0; position < reading->module.instructions.count; position++) {
        if (parts[position].weight && parts[position].source.line) {
            parts[count++] = parts[position];
        }
    }
    qsort(parts, count, sizeof *parts, by_line_and_stretch);

    for (size_t first = 0, end = 1; end <= count; end++) {
        if (end == count || by_line(&parts[first], &parts[end]) != 0) {
            publish_line(reading, &parts[first], end - first);
            first = end;
        }
    }
}

// Over all sampled code, by its weight and how often it ran.
static double mean_active_lanes(const Reading *reading) {
    double lanes = 0;
    double waves = 0;
    array_each (stretch, &reading->outline.stretches) {
        double weight = sums_of(reading, stretch)->samples ? stretch->weight : 0;
        lanes += weight * (double)executions_of(reading, stretch);
        waves += weight * wave_executions_of(reading, stretch);
    }
    return waves > 0 && sees_waves(reading) ? lanes / waves : NO_REAL;
}

static double slowdown_of(const Profile *profile) {
    double timed = mean_of((uint64_t)profile->timed.total_ticks, (uint64_t)profile->timed.count);
    double untimed =
        mean_of((uint64_t)profile->untimed.total_ticks, (uint64_t)profile->untimed.count);
    return timed > 0 && untimed > 0 ? timed / untimed : NO_REAL;
}

static ShaderProfileRow describe(const Reading *reading) {
    const Profile *profile = reading->profile;
    const Gauge *gauge = profile->use.gauge;
    const Outline *outline = &reading->outline;
    int64_t clock_samples = (int64_t)profile->slots[CLOCK_SLOT].samples;

    return (ShaderProfileRow){
        .id = profile->id,
        .frame = profile->frame,
        .pipeline = profile->use.pipeline,
        .stage = gauge->stage,
        .entry = intern_text(gauge->source.entry),
        .hash = gauge->hash,
        .invocations = executions_of(reading, &outline->stretches.items[outline->entry_stretch]),
        .waves = profile->waves,
        .timed_waves = (clock_samples + CLOCK_SAMPLES - 1) / CLOCK_SAMPLES,
        .wave_size = sees_waves(reading) ? gauge->wave_size : 0,
        .active_lanes = mean_active_lanes(reading),
        .basis = basis_of(reading, &(Sum){.total.has_ticks = clock_samples > 0}),
        .clock_ticks = reading->clock_ticks,
        .slowdown = slowdown_of(profile),
    };
}

static void publish_rows(Reading *reading) {
    reading->clock_ticks = cost_of_clock(reading);
    reading->row = describe(reading);
    array_each (stretch, &reading->outline.stretches) {
        share_out(reading, stretch);
    }
    find_lines(reading);

    array_each (block, &reading->outline.blocks) {
        publish_block(reading, block);
    }
    array_each (instruction, &reading->module.instructions) {
        publish_instruction(reading, instruction);
    }
    publish_lines(reading);

    reading->row.ticks = reading->row.basis ? reading->row.ticks : MISSING;
    publish(&reading->row);
}

void publish_profile(const Profile *profile) {
    const ShaderSource *source = &profile->use.gauge->source;
    Reading reading = {.profile = profile};

    if (module_parse(&reading.module, source->words, source->count) &&
        outline_make(&reading.outline, &reading.module,
                     find_entry(&reading.module, source->model, source->entry))) {
        reading.figures = calloc(reading.module.instructions.count, sizeof *reading.figures);
    }
    if (reading.figures) {
        publish_rows(&reading);
    }
    count_loss(LOSS_NO_MEMORY, !reading.figures);

    free(reading.figures);
    outline_free(&reading.outline);
    module_free(&reading.module);
}
