// The most memory that a run held at once.
#include "analysis/compare/subjects.h"
#include "analysis/folding.h"
#include "analysis/memory/lives.h"
#include "base/hash.h"

typedef struct {
    size_t subject;
    int64_t time;
    int64_t change;
} Step;

typedef Array(Step) Steps;

// Within one moment, what is freed goes first.
static int in_order(const void *first, const void *second) {
    const Step *left = first;
    const Step *right = second;
    if (left->subject != right->subject) {
        return ORDER(left->subject, right->subject);
    }
    return left->time != right->time ? ORDER(left->time, right->time)
                                     : ORDER(left->change, right->change);
}

static void add_life(Steps *steps, size_t subject, int64_t size, int64_t start, int64_t end) {
    if (size > 0) {
        array_add(steps, (Step){subject, start, size});
        array_add(steps, (Step){subject, end == MISSING ? INT64_MAX : end, -size});
    }
}

// A device inside another holds the same memory again, one level down.
static bool is_nested(Model *model, Id device) {
    const DeviceRow *row = model_find(model, DeviceRow, device);
    return row && row->parent;
}

static size_t find_group(Subjects *subjects, Model *model, const ResourceRow *resource) {
    Arena arena = {0};
    const char *kind = resource->kind ? model_text(model, resource->kind) : "resource";
    const char *name = resource->name ? model_text(model, resource->name) : "(unnamed)";
    size_t subject = subjects_find(subjects, SUBJECT_RESOURCE,
                                   arena_format(&arena, "%s %s", kind, folded_copy(&arena, name)));
    arena_free(&arena);
    return subject;
}

static void add_resources(Steps *steps, Subjects *subjects, Model *model) {
    Map groups = {0};
    each_row (ResourceRow, resource, model) {
        if (resource->size <= 0 || is_container(model, resource) ||
            is_nested(model, device_of_resource(model, resource))) {
            continue;
        }

        uint64_t key = hash_add_number((uint64_t)resource->kind, (uint64_t)resource->name);
        if (!map_get(&groups, key)) {
            map_put(&groups, key, find_group(subjects, model, resource) + 1);
        }
        add_life(steps, map_get(&groups, key) - 1, resource->size, resource->start_ns,
                 end_of_resource(model, resource));
    }
    map_free(&groups);
}

void measure_sizes(Subjects *subjects, SideIndex side, Model *model) {
    Steps steps = {0};
    each_row (AllocationRow, allocation, model) {
        if (!is_nested(model, device_of_allocation(model, allocation))) {
            add_life(&steps, subjects_find(subjects, SUBJECT_MEMORY, "peak allocated"),
                     allocation->size, allocation->start_ns, allocation->end_ns);
        }
    }
    add_resources(&steps, subjects, model);
    array_sort(&steps, in_order);

    int64_t held = 0;
    int64_t peak = 0;
    array_each (step, &steps) {
        held = add_clamped(held, step->change);
        peak = larger(peak, held);
        if (step == array_last(&steps) || step[1].subject != step->subject) {
            subjects_record(subjects, step->subject, side,
                            (Measurement){{.mean = (double)peak}, .repeats = 1});
            held = peak = 0;
        }
    }
    array_free(&steps);
}
