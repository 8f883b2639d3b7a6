#include "analysis/memory/scope.h"

#include "analysis/require.h"
#include "analysis/run.h"
#include "wire/channel.h"

#include <inttypes.h>

// A trace that is cut short does not say when it ends, and its index overlooks what is still alive.
static int64_t find_end(Model *model) {
    int64_t end = larger(run_duration(model), trace_health(model_trace(model)).end_ns);
    each_row (ResourceRow, resource, model) {
        end = larger(end, resource->start_ns);
    }
    each_row (AllocationRow, allocation, model) {
        end = larger(end, allocation->start_ns);
    }
    each_row (BindingRow, binding, model) {
        end = larger(end, binding->start_ns);
    }
    return larger(end, 0);
}

// A device inside another holds the same memory again, one level down.
static void leave_out_devices(Scope *scope, Id process, Id chosen) {
    each_row (DeviceRow, device, scope->model) {
        bool elsewhere = process && device->process != process;
        if (chosen ? device->id != chosen : elsewhere || device->parent) {
            map_put(&scope->left_out, (uint64_t)device->id, true);
        }
        if (!chosen && !elsewhere && device->parent) {
            report_note(scope->report,
                        "Device %" PRId64 " runs inside another and is left out; see it with "
                        "--device %" PRId64 ".",
                        device->id, device->id);
        }
    }
    each_row (HeapRow, heap, scope->model) {
        if (!scope_has(scope, heap->device)) {
            map_put(&scope->left_out, (uint64_t)heap->id, true);
        }
    }
}

static bool choose_devices(Scope *scope, const Selection *selection) {
    const Question *question = scope->question;
    int64_t chosen = 0;
    if (!argument_count(question->arguments, "device", &chosen, question->error)) {
        return false;
    }
    if (chosen && !model_find(scope->model, DeviceRow, chosen)) {
        fail_for_lack_of(question, "device", chosen);
        return suggest(question->error, "The system view lists the devices.");
    }

    leave_out_devices(scope, argument_text(question->arguments, "process") ? selection->process : 0,
                      chosen);
    return true;
}

static bool choose_times(Scope *scope, const Selection *selection) {
    const Question *question = scope->question;
    array_append(&scope->frames, selection->frames.items, selection->frames.count);

    Range times = range_of(0, scope->end_ns);
    if (argument_text(question->arguments, "frames") && scope->frames.count) {
        times =
            range_of(scope->frames.items[0]->start_ns, frame_end_time(*array_last(&scope->frames)));
    }
    bool valid = argument_times(question->arguments, &times, question->error);
    int64_t last = larger(smaller(times.last, scope->end_ns), 0);
    scope->times = range_of(smaller(larger(times.first, 0), last), last);
    return valid;
}

bool scope_open(Scope *scope, const Question *question) {
    *scope = (Scope){
        .question = question,
        .model = question->model,
        .report = question->report,
        .end_ns = find_end(question->model),
        .origins = origins_of(question->model),
    };

    // A selection's notes are about one process, while memory is by default that of all.
    Selection selection;
    bool opened = selection_make_quietly(&selection, question) &&
                  choose_devices(scope, &selection) && choose_times(scope, &selection);

    selection_free(&selection);
    return opened;
}

void scope_close(Scope *scope) {
    map_free(&scope->left_out);
    array_free(&scope->frames);
    origins_free(&scope->origins);
}

bool answer_in_scope(const Question *question, bool (*answer)(const Scope *scope)) {
    Scope scope;
    bool answered = scope_open(&scope, question) && answer(&scope);
    scope_close(&scope);

    if (!has_memory_records(question->model)) {
        report_note(question->report, "%s has no records of GPU memory.",
                    model_name(question->model));
    } else if (lost_lifetimes(question->model)) {
        report_note(question->report, "These results are incomplete: records were lost, so an "
                                      "object may be missing, or seem alive after it was freed.");
    }
    return answered;
}

bool scope_has_resource(const Scope *scope, const ResourceRow *resource) {
    return scope->left_out.count == 0 ||
           scope_has(scope, device_of_resource(scope->model, resource));
}

Id device_of_resource(Model *model, const ResourceRow *resource) {
    if (resource->device || !resource->parent) {
        return resource->device;
    }
    const ResourceRow *buffer = model_find(model, ResourceRow, resource->parent);
    const AllocationRow *pool = model_find(model, AllocationRow, resource->parent);
    return buffer ? buffer->device : pool ? device_of_allocation(model, pool) : 0;
}

Id device_of_allocation(Model *model, const AllocationRow *allocation) {
    const HeapRow *heap = model_find(model, HeapRow, allocation->heap);
    return heap ? heap->device : 0;
}

// The place in `frames` of the first that ends at or after that time; their count if none does.
static size_t scope_frame_place(const Scope *scope, int64_t time_ns) {
    size_t low = 0;
    size_t high = scope->frames.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (frame_end_time(scope->frames.items[middle]) < time_ns) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

int64_t scope_frame_at(const Scope *scope, int64_t time_ns) {
    size_t place = scope_frame_place(scope, time_ns);
    bool inside = place < scope->frames.count && scope->frames.items[place]->start_ns <= time_ns;
    return inside ? scope->frames.items[place]->number : MISSING;
}

bool has_memory_records(Model *model) {
    return trace_count_rows(model_trace(model), TABLE_RESOURCE) ||
           trace_count_rows(model_trace(model), TABLE_ALLOCATION);
}

bool lost_lifetimes(Model *model) {
    Text lifetimes = model_find_text(model, loss_name(LOSS_LIFETIME));
    Text untracked = model_find_text(model, loss_name(LOSS_NO_MEMORY));
    each_row (LossRow, loss, model) {
        if (loss->what == lifetimes || loss->what == untracked) {
            return true;
        }
    }
    return trace_health(model_trace(model)).damaged_parts > 0;
}

const char *heap_name(Model *model, Id heap) {
    const HeapRow *row = model_find(model, HeapRow, heap);
    return row ? model_text(model, row->name) : NULL;
}
