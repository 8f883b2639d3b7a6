#include "analysis/memory/moments.h"

#include "analysis/memory/lives.h"

// Frees the levels.
static const Level *sample(const Scope *scope, Levels *levels, Moments moments) {
    Level *samples = arena_new(&scope->report->arena, Level, moments.count);
    levels_sample(levels, moments.times, moments.count, samples);
    levels_free(levels);
    return samples;
}

const Level *sample_allocations(const Scope *scope, Id heap, Moments moments) {
    Levels levels = {0};
    each_row (AllocationRow, row, scope->model) {
        if ((!heap || row->heap == heap) && scope_has(scope, row->heap)) {
            levels_add(&levels, row->start_ns, row->end_ns, row->size);
        }
    }
    return sample(scope, &levels, moments);
}

const Level *sample_resources(const Scope *scope, Text kind, Moments moments) {
    Levels levels = {0};
    each_row (ResourceRow, row, scope->model) {
        if ((!kind || row->kind == kind) && scope_has_resource(scope, row)) {
            bool repeats = kind ? is_wrapper(scope->model, row)
                                : row->parent || is_container(scope->model, row);
            levels_add(&levels, row->start_ns, end_of_resource(scope->model, row),
                       repeats ? 0 : row->size);
        }
    }
    return sample(scope, &levels, moments);
}
