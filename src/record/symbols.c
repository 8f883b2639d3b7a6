#include "record/symbols.h"

#include "base/hash.h"
#include "record/symbols_resolver.h"

#include <pthread.h>
#include <unistd.h>

// A module, or else a stack. It owns its memory.
typedef struct {
    ReportedModule module;
    StackRecord *stack;
    size_t site_count;
} Task;

typedef Array(Task) Tasks;

struct Symbols {
    Map seen_stacks;
    pthread_t thread;
    Resolver resolver; // the thread's

    pthread_mutex_t lock; // for all below
    pthread_cond_t changed;
    Tasks tasks;
    ResolvedFrames ready;
    bool finishing;
};

// Empty once there will be no more.
static Tasks await_tasks(Symbols *symbols) {
    pthread_mutex_lock(&symbols->lock);
    while (symbols->tasks.count == 0 && !symbols->finishing) {
        pthread_cond_wait(&symbols->changed, &symbols->lock);
    }
    Tasks tasks = symbols->tasks;
    symbols->tasks = (Tasks){0};
    pthread_mutex_unlock(&symbols->lock);
    return tasks;
}

static void carry_out(Symbols *symbols, const Task *task) {
    ResolvedFrames frames = {0};
    if (task->stack) {
        resolver_add_frames(&symbols->resolver, task->stack->id, task->stack->sites,
                            task->site_count, &frames);
    } else {
        resolver_add_module(&symbols->resolver, &task->module);
    }

    pthread_mutex_lock(&symbols->lock);
    array_each (frame, &frames) {
        array_add(&symbols->ready, *frame);
    }
    pthread_mutex_unlock(&symbols->lock);

    array_free(&frames);
    free(task->stack);
    free(task->module.record);
}

static void *work(void *symbols) {
    for (Tasks tasks; (tasks = await_tasks(symbols)).count;) {
        array_each (task, &tasks) {
            carry_out(symbols, task);
        }
        array_free(&tasks);
    }
    return NULL;
}

Symbols *symbols_start(void) {
    Symbols *symbols = allocate(1, sizeof *symbols);
    pthread_mutex_init(&symbols->lock, NULL);
    pthread_cond_init(&symbols->changed, NULL);
    if (pthread_create(&symbols->thread, NULL, work, symbols) != 0) {
        out_of_memory();
    }
    return symbols;
}

static void hand_over(Symbols *symbols, Task task) {
    pthread_mutex_lock(&symbols->lock);
    array_add(&symbols->tasks, task);
    pthread_cond_signal(&symbols->changed);
    pthread_mutex_unlock(&symbols->lock);
}

static uint64_t key_among_all(const Peer *peer, uint64_t key) {
    return hash_add_number(key, (uint64_t)peer->id_base);
}

// With a zero byte after it.
static void *copy_payload(const RingRecord *record) {
    return memcpy(allocate(record->size + 1, 1), record->payload, record->size);
}

bool symbols_take_module(Symbols *symbols, const Peer *peer, const RingRecord *record) {
    ModuleRecord *module = record->size >= sizeof *module ? copy_payload(record) : NULL;
    if (!module || module->build_id_size > sizeof module->build_id) {
        free(module);
        return false;
    }

    module->key = key_among_all(peer, module->key);
    hand_over(symbols, (Task){.module = {module, open_as_seen_by(peer->pid, module->path)}});
    return true;
}

bool symbols_take_stack(Symbols *symbols, const Peer *peer, const RingRecord *record) {
    if (record->size < sizeof(StackRecord)) {
        return false;
    }

    StackRecord *stack = copy_payload(record);
    stack->id = peer_id(peer, stack->id);
    if (map_get(&symbols->seen_stacks, (uint64_t)stack->id)) {
        free(stack);
        return true;
    }
    map_put(&symbols->seen_stacks, (uint64_t)stack->id, true);

    size_t count = (record->size - sizeof *stack) / sizeof(CallSite);
    for (CallSite *site = stack->sites; site < stack->sites + count; site++) {
        site->module = key_among_all(peer, site->module);
    }
    hand_over(symbols, (Task){.stack = stack, .site_count = count});
    return true;
}

void symbols_write(Symbols *symbols, TraceWriter *writer) {
    pthread_mutex_lock(&symbols->lock);
    ResolvedFrames frames = symbols->ready;
    symbols->ready = (ResolvedFrames){0};
    pthread_mutex_unlock(&symbols->lock);

    array_each (frame, &frames) {
        trace_write(writer, &(StackFrameRow){
                                .stack = frame->stack,
                                .depth = frame->depth,
                                .function = trace_text(writer, frame->place.function),
                                .file = trace_text(writer, frame->place.file),
                                .line = frame->place.line,
                                .module = trace_text(writer, frame->module),
                                .build_id = trace_text(writer, frame->build_id),
                                .address = (int64_t)frame->address,
                                .internal = frame->internal,
                            });
    }
    array_free(&frames);
}

void symbols_finish(Symbols *symbols, TraceWriter *writer) {
    pthread_mutex_lock(&symbols->lock);
    symbols->finishing = true;
    pthread_cond_signal(&symbols->changed);
    pthread_mutex_unlock(&symbols->lock);
    pthread_join(symbols->thread, NULL);

    symbols_write(symbols, writer);
    resolver_free(&symbols->resolver);
    map_free(&symbols->seen_stacks);
    free(symbols);
}
