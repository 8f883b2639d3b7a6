#include "analysis/cpu/profile.h"

#include "analysis/run.h"
#include "base/hash.h"
#include "base/parse.h"
#include "model/cursor.h"

#include <inttypes.h>

const char *thread_state_name(ThreadState state) {
    static const char *const names[THREAD_STATE_COUNT] = {"running", "waiting", "preempted"};
    return names[state];
}

ThreadState thread_state_of(Model *model, const CpuSpanRow *span) {
    const char *name = model_text(model, span->state);
    for (ThreadState state = 0; name && state < THREAD_STATE_COUNT; state++) {
        if (strcmp(name, thread_state_name(state)) == 0) {
            return state;
        }
    }
    return THREAD_WAITING;
}

bool has_cpu_samples(Model *model) {
    return trace_count_rows(model_trace(model), TABLE_CPU_SPAN) > 0;
}

static uint64_t thread_key(Id process, int64_t tid) {
    return hash_add_number((uint64_t)process, (uint64_t)tid);
}

static Map pacing_keys(const Selection *selection) {
    Map keys = {0};
    Id last = 0;
    array_each (frame, &selection->frames) {
        const ThreadRow *thread = (*frame)->thread == last
                                      ? NULL
                                      : model_find(selection->model, ThreadRow, (*frame)->thread);
        if (thread) {
            map_put(&keys, thread_key(thread->process, thread->tid), true);
            last = thread->id;
        }
    }

    if (keys.count == 0) {
        each_row (ProcessRow, process, selection->model) {
            map_put(&keys, thread_key(process->id, process->pid), true);
        }
    }
    return keys;
}

CpuScope cpu_scope(const Selection *selection, int64_t tid) {
    CpuScope scope = {.model = selection->model};
    Map keys = pacing_keys(selection);
    each_row (CpuThreadRow, thread, selection->model) {
        if (tid ? thread->tid == tid
                : !selection->process || thread->process == selection->process) {
            map_put(&scope.threads, (uint64_t)thread->id, true);
            map_put(&scope.pacing, (uint64_t)thread->id,
                    tid || map_get(&keys, thread_key(thread->process, thread->tid)));
        }
    }
    map_free(&keys);
    return scope;
}

void cpu_scope_free(CpuScope *scope) {
    map_free(&scope->threads);
    map_free(&scope->pacing);
}

bool cpu_scope_asked(CpuScope *scope, const Question *question, const Selection *selection) {
    int64_t tid = 0;
    if (!has_cpu_samples(question->model)) {
        error_set_cause(question->error, "%s has no CPU samples.", model_name(question->model));
        return suggest(question->error, "Record again with: strobo record --cpu -- PROGRAM");
    }
    if (!argument_count(question->arguments, "thread", &tid, question->error)) {
        return false;
    }

    *scope = cpu_scope(selection, tid);
    if (tid && scope->threads.count == 0) {
        error_set_cause(question->error, "no thread with the tid %" PRId64 " was sampled.", tid);
        return suggest(question->error, "The cpu view lists those that were.");
    }
    return true;
}

Coverage time_of_span(Span span) {
    Coverage time = {0};
    array_add(&time.spans, span);
    coverage_finish(&time);
    return time;
}

Coverage time_of_selection(const Selection *selection) {
    Range times = selection->times;
    if (times.limited) {
        return time_of_span(span_made_sound((Span){times.first, times.last}));
    }
    if (selection->frames.count == 0) {
        return time_of_span(span_of(0, run_duration(selection->model)));
    }

    Coverage time = {0};
    array_each (frame, &selection->frames) {
        array_add(&time.spans, frame_span(*frame));
    }
    coverage_finish(&time);
    return time;
}

Range reach_of(const Coverage *time) {
    return time->spans.count ? range_of(time->spans.items->start, array_last(&time->spans)->end)
                             : range_of(0, 0);
}

Tally cpu_profile(const CpuScope *scope, const Coverage *time) {
    Tally profile = {0};
    Scan scan = {.times = reach_of(time)};
    each_scanned (CpuSampleRow, sample, scope->model, &scan) {
        if (map_get(&scope->threads, (uint64_t)sample->cpu_thread) &&
            coverage_within(time, span_of(sample->time_ns, 1))) {
            tally_add_member(&profile,
                             (GroupKey){sample->cpu_thread, sample->cpu_path, THREAD_RUNNING}, 0,
                             span_of(0, sample->weight_ns).end);
        }
    }

    each_scanned (CpuSpanRow, span, scope->model, &scan) {
        if (map_get(&scope->pacing, (uint64_t)span->cpu_thread)) {
            ThreadState state = thread_state_of(scope->model, span);
            int64_t inside = coverage_within(time, span_of(span->start_ns, span->duration_ns));
            if (state != THREAD_RUNNING && inside) {
                tally_add_member(&profile, (GroupKey){span->cpu_thread, span->cpu_path, state}, 0,
                                 inside);
            }
        }
    }
    return profile;
}

const CpuPathRow *path_parent(Model *model, const CpuPathRow *path) {
    return path->parent < path->id ? model_find(model, CpuPathRow, path->parent) : NULL;
}

const char *path_name(Model *model, const CpuPathRow *path, Arena *arena) {
    const char *function = model_text(model, path->function);
    const char *module = last_part_of_path(model_text(model, path->module));
    if (function || !module || *module == '[') {
        return function ? function : module ? module : "[unknown]";
    }
    return arena_format(arena, "[%s]", module);
}

const char *cpu_thread_name(Model *model, Id thread, Arena *arena) {
    const CpuThreadRow *row = model_find(model, CpuThreadRow, thread);
    const char *name = row ? model_text(model, row->name) : NULL;
    return arena_format(arena, "%s (%" PRId64 ")", name ? name : "thread", row ? row->tid : 0);
}
