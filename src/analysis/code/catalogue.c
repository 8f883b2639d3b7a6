#include "analysis/code/catalogue.h"

#include "analysis/code/stages.h"
#include "base/hash.h"

typedef struct {
    Catalogue *catalogue;
    Map places;  // by key_of(), plus one
    Map kernels; // the same without the pipeline, which samples do not know
    Map counts;  // of shaders, by pipeline
} Builder;

static uint64_t key_of(Id pipeline, Text stage, Text entry, uint64_t hash) {
    return hash_bytes((int64_t[]){pipeline, stage, entry, (int64_t)hash}, 4 * sizeof(int64_t));
}

static Shader *find_or_add(Builder *builder, ShaderRow row) {
    Catalogue *catalogue = builder->catalogue;
    uint64_t key = key_of(row.pipeline, row.stage, row.entry, row.hash);
    if (!map_get(&builder->places, key)) {
        uint64_t number = map_get(&builder->counts, (uint64_t)row.pipeline) + 1;
        array_add(&catalogue->shaders, (Shader){row, (int64_t)number, MISSING, MISSING, MISSING,
                                                MISSING, MISSING, MISSING, .samples = MISSING});
        map_put(&builder->counts, (uint64_t)row.pipeline, number);
        map_put(&builder->places, key, catalogue->shaders.count);
        map_put(&builder->kernels, key_of(0, 0, row.entry, row.hash), catalogue->shaders.count);
    }
    return &catalogue->shaders.items[map_get(&builder->places, key) - 1];
}

// A library's shaders are listed under the pipelines that were linked from it.
static void add_shaders(Builder *builder, Model *model) {
    StageFinder finder = stage_finder_make(model);
    Lookup users = lookup_by(model, LinkedLibraryRow, library);

    each_row (PipelineRow, pipeline, model) {
        Stages stages = lookup_first(&users, (uint64_t)pipeline->id)
                            ? (Stages){0}
                            : stages_of(&finder, pipeline->id);
        array_each (stage, &stages) {
            ShaderRow row = **stage;
            row.pipeline = pipeline->id;
            find_or_add(builder, row);
        }
        array_free(&stages);
    }
    lookup_free(&users);
    stage_finder_free(&finder);
}

static Shader *shader_for(Builder *builder, const ShaderProfileRow *profile) {
    return find_or_add(builder, (ShaderRow){.pipeline = profile->pipeline,
                                            .stage = profile->stage,
                                            .entry = profile->entry,
                                            .hash = profile->hash});
}

static void add_profile(Builder *builder, const ShaderProfileRow *profile) {
    Catalogue *catalogue = builder->catalogue;
    Shader *shader = shader_for(builder, profile);
    add_known(&shader->invocations, profile->invocations);
    add_known(&shader->waves, profile->waves);
    add_known(&shader->timed_waves, profile->timed_waves);
    add_known(&shader->ticks, profile->ticks);
    add_known(&shader->rays, profile->rays);
    add_known(&shader->ray_queries, profile->ray_queries);
    shader->is_estimated |= profile->basis == model_find_text(catalogue->model, "estimated");

    mean_add(&shader->active_lanes, profile->active_lanes / (double)profile->wave_size,
             profile->waves);
    mean_add(&shader->slowdown, profile->slowdown, profile->timed_waves);
    mean_add(&shader->clock_ticks, profile->clock_ticks, profile->timed_waves);
    if (!is_invoked_by_rays(catalogue->model, profile->stage)) {
        add_known(&catalogue->ticks, profile->ticks);
    }
    map_put(&catalogue->frames, (uint64_t)profile->frame, true);
}

static void add_samples(Builder *builder, Model *model) {
    Catalogue *catalogue = builder->catalogue;
    each_scanned (PcSampleRow, sample, model, NULL) {
        uint64_t place = map_get(&builder->kernels, key_of(0, 0, sample->entry, sample->shader));
        if (place) {
            add_known(&catalogue->shaders.items[place - 1].samples, sample->samples);
        }
        add_known(&catalogue->samples, sample->samples);
    }
}

static int by_cost(const void *left, const void *right) {
    const Shader *one = left;
    const Shader *other = right;
    int orders[] = {ORDER(other->ticks, one->ticks), ORDER(other->samples, one->samples),
                    ORDER(one->row.pipeline, other->row.pipeline)};
    for (size_t index = 0; index < COUNT_OF(orders); index++) {
        if (orders[index]) {
            return orders[index];
        }
    }
    return ORDER(one->number, other->number);
}

static void rank(Builder *builder) {
    Catalogue *catalogue = builder->catalogue;
    array_sort(&catalogue->shaders, by_cost);
    for (size_t index = 0; index < catalogue->shaders.count; index++) {
        const ShaderRow *row = &catalogue->shaders.items[index].row;
        map_put(&builder->places, key_of(row->pipeline, row->stage, row->entry, row->hash),
                index + 1);
    }
}

static void fill(Catalogue *catalogue, const Selection *frames) {
    Model *model = catalogue->model;
    Builder builder = {.catalogue = catalogue};
    Array(const ShaderProfileRow *) profiles = {0};

    add_shaders(&builder, model);
    each_row (ShaderProfileRow, profile, model) {
        if (!frames || selection_has_frame(frames, profile->frame)) {
            add_profile(&builder, profile);
            array_add(&profiles, profile);
        }
    }
    add_samples(&builder, model);

    rank(&builder);
    array_each (profile, &profiles) {
        size_t place = (size_t)(shader_for(&builder, *profile) - catalogue->shaders.items);
        map_put(&catalogue->by_profile, (uint64_t)(*profile)->id, place + 1);
    }
    array_free(&profiles);
    map_free(&builder.places);
    map_free(&builder.kernels);
    map_free(&builder.counts);
}

// catalogue_free() is due even after a failure.
static bool catalogue_make(Catalogue *catalogue, const Question *question) {
    *catalogue = (Catalogue){.model = question->model, .ticks = MISSING, .samples = MISSING};
    if (!argument_text(question->arguments, "frames") &&
        !argument_text(question->arguments, "time")) {
        fill(catalogue, NULL);
        return true;
    }

    Selection selection;
    bool is_made = selection_make(&selection, question);
    if (is_made) {
        fill(catalogue, &selection);
    }
    if (catalogue->samples != MISSING) {
        report_note(question->report, "Samples are of all the frames that were sampled.");
    }
    selection_free(&selection);
    return is_made;
}

static void catalogue_free(Catalogue *catalogue) {
    array_free(&catalogue->shaders);
    map_free(&catalogue->by_profile);
    map_free(&catalogue->frames);
}

bool answer_about_shaders(const Question *question,
                          bool (*answer)(const Question *, const Catalogue *)) {
    Catalogue catalogue;
    bool answered = catalogue_make(&catalogue, question) && answer(question, &catalogue);
    catalogue_free(&catalogue);
    return answered;
}

const Shader *shader_of_profile(const Catalogue *catalogue, Id profile) {
    uint64_t place = map_get(&catalogue->by_profile, (uint64_t)profile);
    return place ? &catalogue->shaders.items[place - 1] : NULL;
}

bool shader_filter_make(ShaderFilter *filter, Model *model, const Arguments *arguments,
                        Error *error) {
    const char *stage = argument_text(arguments, "stage");
    *filter = (ShaderFilter){.stage = stage ? model_find_text(model, stage) : 0};
    return argument_count(arguments, "id", &filter->pipeline, error);
}
