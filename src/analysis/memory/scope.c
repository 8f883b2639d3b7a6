#include "analysis/memory/scope.h"

#include "analysis/run.h"
#include "wire/channel.h"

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

bool scope_open(Scope *scope, const Question *question) {
    *scope = (Scope){.question = question, .model = question->model, .report = question->report};

    // A selection's notes are about one process, while memory is by default that of all.
    Report unwanted = {0};
    Question quiet = *question;
    quiet.report = &unwanted;
    Selection selection;
    bool selected = selection_make(&selection, &quiet);

    array_each (frame, &selection.frames) {
        array_add(&scope->frames, *frame);
    }
    scope->process = argument_text(question->arguments, "process") ? selection.process : 0;
    scope->end_ns = find_end(question->model);
    scope->origins = origins_of(question->model);

    selection_free(&selection);
    report_free(&unwanted);
    return selected;
}

void scope_close(Scope *scope) {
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

bool scope_has_device(const Scope *scope, Id device) {
    const DeviceRow *row = scope->process ? model_find(scope->model, DeviceRow, device) : NULL;
    return !row || row->process == scope->process;
}

bool scope_has_allocation(const Scope *scope, const AllocationRow *allocation) {
    const HeapRow *heap =
        scope->process ? model_find(scope->model, HeapRow, allocation->heap) : NULL;
    return !heap || scope_has_device(scope, heap->device);
}

size_t scope_frame_place(const Scope *scope, int64_t time_ns) {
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
