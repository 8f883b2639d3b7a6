#include "analysis/occupancy/theory.h"

#include "analysis/code/documents.h"
#include "analysis/names.h"
#include "base/hash.h"
#include "base/parse.h"

enum {
    LARGEST_INPUT = 1 << 24, // keeps every product in range
    UNLIMITED = INT32_MAX,
};

Theory theory_make(Model *model, Arena *arena) {
    return (Theory){
        .model = model,
        .arena = arena,
        .units = lookup_by(model, ComputeUnitRow, device),
        .executables = lookup_by(model, ExecutableRow, pipeline),
        .states = lookup_by(model, StateRow, hash),
        .stages = stage_finder_make(model),
    };
}

void theory_free(Theory *theory) {
    lookup_free(&theory->units);
    lookup_free(&theory->executables);
    lookup_free(&theory->states);
    stage_finder_free(&theory->stages);
    array_free(&theory->known);
    map_free(&theory->ranges);
}

static bool is_given(int64_t input) {
    return input > 0 && input <= LARGEST_INPUT;
}

static int64_t round_up(int64_t amount, int64_t step) {
    return is_given(step) ? (amount + step - 1) / step * step : amount;
}

// A wave's registers all come from one of the unit's partitions.
static int64_t waves_by_registers(const ComputeUnitRow *unit, int64_t lanes, int64_t registers) {
    if (!is_given(registers) || !is_given(unit->registers)) {
        return UNLIMITED;
    }
    int64_t partitions = is_given(unit->partitions) ? unit->partitions : 1;
    return unit->registers / partitions / round_up(registers * lanes, unit->register_step) *
           partitions;
}

static int64_t groups_by_shared_memory(const ComputeUnitRow *unit, const Demands *demands) {
    int64_t room = is_given(demands->shared_room) ? demands->shared_room : unit->shared_bytes;
    int64_t needed = (is_given(demands->shared_bytes) ? demands->shared_bytes : 0) +
                     (is_given(unit->shared_reserved) ? unit->shared_reserved : 0);
    return is_given(room) && needed && demands->group_size
               ? room / round_up(needed, unit->shared_step)
               : UNLIMITED;
}

const char *limit_name(Limit limit) {
    static const char *const names[] = {"registers", "shared memory", "group size", "nothing"};
    return names[limit];
}

static void name_limits(Arena *arena, Occupancy *occupancy, const int64_t *most_groups) {
    occupancy->limit = LIMIT_NOTHING;
    for (Limit limit = 0; limit < LIMIT_NOTHING && occupancy->share < 1; limit++) {
        if (most_groups[limit] == occupancy->groups) {
            occupancy->limit = occupancy->limits ? occupancy->limit : limit;
            occupancy->limits = join_words(arena, occupancy->limits, limit_name(limit));
        }
    }
    occupancy->limits = occupancy->limits ? occupancy->limits : limit_name(LIMIT_NOTHING);
}

static void work_out(Theory *theory, const ComputeUnitRow *unit, Text stages, Demands demands) {
    int64_t lanes = demands.wave_size ? demands.wave_size : unit->wave_size;
    if (!is_given(lanes) || !is_given(unit->waves) || demands.registers == MISSING ||
        (demands.group_size && !is_given(demands.group_size))) {
        return;
    }

    int64_t group_waves = demands.group_size ? round_up(demands.group_size, lanes) / lanes : 1;
    int64_t slots = is_given(unit->groups) && demands.group_size ? unit->groups : UNLIMITED;
    int64_t most_groups[] = {
        [LIMIT_REGISTERS] = waves_by_registers(unit, lanes, demands.registers) / group_waves,
        [LIMIT_SHARED_MEMORY] = groups_by_shared_memory(unit, &demands),
        [LIMIT_GROUP_SIZE] = smaller(unit->waves / group_waves, slots),
    };

    Occupancy occupancy = {.stages = stages, .demands = demands};
    occupancy.groups = smaller(smaller(most_groups[0], most_groups[1]), most_groups[2]);
    occupancy.waves = occupancy.groups * group_waves;
    occupancy.share = (double)occupancy.waves / (double)unit->waves;
    occupancy.is_upper_bound =
        demands.group_size && (demands.shared_bytes == MISSING || !is_given(unit->shared_bytes) ||
                               !is_given(unit->groups));
    name_limits(theory->arena, &occupancy, most_groups);
    array_add(&theory->known, occupancy);
}

static int64_t state_number(const Theory *theory, uint64_t state, const char *key) {
    const char *text = state_value(&theory->states, state, key);
    int64_t number;
    return text && parse_count(text, &number) ? number : MISSING;
}

// Of sides such as "256 x 2 x 1".
static int64_t product_of(const char *sides) {
    int64_t product = 1;
    for (char *rest; *sides; sides = rest + strspn(rest, " x")) {
        int64_t side = strtoll(sides, &rest, 10);
        if (!is_given(side) || !is_given(product *= side)) {
            return MISSING;
        }
    }
    return product;
}

uint64_t launch_of(const Theory *theory, uint64_t state) {
    return state_value(&theory->states, state, "block") ? state : 0;
}

static Demands demands_of_launch(const Theory *theory, uint64_t launch) {
    return (Demands){
        .group_size = product_of(state_value(&theory->states, launch, "block")),
        .registers = state_number(theory, launch, "registers"),
        .shared_bytes = state_number(theory, launch, "shared memory"),
        .shared_room = state_number(theory, launch, "shared memory carve-out"),
    };
}

typedef struct {
    const Theory *theory;
    uint64_t state;
} Constants;

static int64_t specialise(const void *context, uint32_t number, int64_t usual) {
    const Constants *constants = context;
    const char *key = arena_format(constants->theory->arena, "%u", number);
    int64_t value = state_number(constants->theory, constants->state, key);
    return value == MISSING ? usual : value;
}

static int64_t group_size_of_shader(const Theory *theory, const ShaderRow *shader) {
    ShaderCode code = shader_code_read(theory->model, theory->arena, shader);
    const Instruction *entry = shader_code_entry_point(&code);
    int64_t size = entry ? spirv_group_size(&code.module, entry, specialise,
                                            &(Constants){theory, shader->constants})
                         : 0;
    shader_code_free(&code);
    return size ? size : MISSING;
}

static int64_t group_size_of(const Theory *theory, const ExecutableRow *executable) {
    Model *model = theory->model;
    Text grouped[] = {model_find_text(model, "compute"), model_find_text(model, "task"),
                      model_find_text(model, "mesh")};
    Stages stages = stages_of(&theory->stages, executable->pipeline);
    int64_t size = 0;

    array_each (shader, &stages) {
        Text stage = (*shader)->stage;
        if ((stage == grouped[0] || stage == grouped[1] || stage == grouped[2]) &&
            includes_stage(model, executable->stages, stage)) {
            size = group_size_of_shader(theory, *shader);
        }
    }
    array_free(&stages);
    return size;
}

static void work_out_pipeline(Theory *theory, Id id, uint64_t launch) {
    const PipelineRow *pipeline = model_find(theory->model, PipelineRow, id);
    const ComputeUnitRow *unit =
        pipeline ? lookup_first(&theory->units, (uint64_t)pipeline->device) : NULL;
    if (unit && launch) {
        work_out(theory, unit, 0, demands_of_launch(theory, launch));
    }

    for (const ExecutableRow *executable = lookup_first(&theory->executables, (uint64_t)id);
         unit && !launch && executable;
         executable = lookup_next(&theory->executables, executable)) {
        work_out(theory, unit, executable->stages,
                 (Demands){group_size_of(theory, executable), executable->wave_size,
                           executable->registers, executable->shared_bytes, MISSING});
    }
}

// A range is kept as its start plus one, and in the high half its length.
Occupancies theory_of(Theory *theory, Id pipeline, uint64_t launch) {
    uint64_t key = hash_add_number(launch, (uint64_t)pipeline);
    if (!map_get(&theory->ranges, key)) {
        uint64_t first = theory->known.count;
        work_out_pipeline(theory, pipeline, launch);
        map_put(&theory->ranges, key, (theory->known.count - first) << 32 | (first + 1));
    }

    uint64_t range = map_get(&theory->ranges, key);
    return range >> 32 ? (Occupancies){theory->known.items + (uint32_t)range - 1, range >> 32}
                       : (Occupancies){0};
}

const Occupancy *lowest_occupancy(Theory *theory, Id pipeline, uint64_t launch, Text stage) {
    Occupancies all = theory_of(theory, pipeline, launch);
    const Occupancy *lowest = NULL;
    array_each (each, &all) {
        bool is_of_stage = !stage || includes_stage(theory->model, each->stages, stage);
        lowest = is_of_stage && (!lowest || each->share < lowest->share) ? each : lowest;
    }
    return lowest;
}
