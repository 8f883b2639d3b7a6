#include "record/cpu/unwind.h"

#include "base/small_file.h"

#include <dwarf.h>
#include <stdio.h>
#include <sys/uio.h>

enum {
    DEEPEST_STACK = 128,
    MOST_GUESSES = 32
};

#define UNKNOWN_REGISTER UINT64_MAX

// Above these, ARM keeps a return address's signature.
#define ADDRESS_BITS ((UINT64_C(1) << 48) - 1)

typedef enum {
    STEP_UNKNOWN = 1, // there is no rule, or it takes an expression
    STEP_NO_CALLER,
    STEP_FROM_STACK_POINTER,
    STEP_FROM_FRAME_POINTER,
} StepKind;

// The caller's stack pointer is `offset` from that register. The rest count from there, and are 0
// for a value that is still in its register.
typedef union {
    struct {
        int64_t kind : 4;
        int64_t offset : 24;
        int64_t saved_return : 18;
        int64_t saved_frame_pointer : 18;
    };
    uint64_t packed;
} Step;

// As each psABI numbers them for DWARF.
typedef struct {
    int stack_pointer;
    int frame_pointer;
} RegisterNumbers;

static RegisterNumbers numbers_of(int machine) {
    switch (machine) {
    case EM_386:
        return (RegisterNumbers){4, 5};
    case EM_AARCH64:
        return (RegisterNumbers){31, 29};
    default:
        return (RegisterNumbers){7, 6};
    }
}

typedef enum {
    REGISTER_FOUND,
    REGISTER_UNDEFINED,
    REGISTER_TOO_HARD,
} RegisterState;

static RegisterState find_saved(Dwarf_Frame *frame, int number, int64_t *offset) {
    Dwarf_Op room[3];
    Dwarf_Op *steps = NULL;
    size_t count = 0;
    *offset = 0;
    if (dwarf_frame_register(frame, number, room, &steps, &count) != 0) {
        return REGISTER_TOO_HARD;
    }
    if (count == 0) {
        return steps ? REGISTER_UNDEFINED : REGISTER_FOUND;
    }

    if (count != 2 || steps[0].atom != DW_OP_call_frame_cfa || steps[1].atom != DW_OP_plus_uconst) {
        return REGISTER_TOO_HARD;
    }
    *offset = (int64_t)steps[1].number;
    return REGISTER_FOUND;
}

static Step read_step(Dwarf_Frame *frame, RegisterNumbers numbers) {
    int64_t saved_return;
    int64_t saved_frame_pointer;
    RegisterState state =
        find_saved(frame, dwarf_frame_info(frame, NULL, NULL, NULL), &saved_return);
    find_saved(frame, numbers.frame_pointer, &saved_frame_pointer);
    if (state == REGISTER_UNDEFINED) {
        return (Step){.kind = STEP_NO_CALLER};
    }

    Dwarf_Op *base;
    size_t count;
    if (state != REGISTER_FOUND || dwarf_frame_cfa(frame, &base, &count) != 0 || count != 1 ||
        base->atom != DW_OP_bregx) {
        return (Step){.kind = STEP_UNKNOWN};
    }

    int from = (int)base->number;
    StepKind kind = from == numbers.frame_pointer ? STEP_FROM_FRAME_POINTER : STEP_UNKNOWN;
    return (Step){
        .kind = from == numbers.stack_pointer ? STEP_FROM_STACK_POINTER : kind,
        .offset = (int64_t)base->number2,
        .saved_return = saved_return,
        .saved_frame_pointer = saved_frame_pointer,
    };
}

static Step step_at(CodeSite site) {
    Step step = {.packed = map_get(&site.file->rules, site.address + 1)};
    if (step.packed) {
        return step;
    }

    Dwarf_Frame *frame = NULL;
    bool has_rule =
        site.file->cfi && dwarf_cfi_addrframe(site.file->cfi, site.address, &frame) == 0;
    step =
        has_rule ? read_step(frame, numbers_of(site.file->machine)) : (Step){.kind = STEP_UNKNOWN};
    free(frame);
    map_put(&site.file->rules, site.address + 1, step.packed);
    return step;
}

// 0 outside the copy.
static uint64_t read_word(const StoppedThread *stopped, uint64_t address) {
    uint64_t word = 0;
    uint64_t offset = address - stopped->stack_pointer;
    if (offset < stopped->stack_size && stopped->stack_size - offset >= stopped->word_size) {
        memcpy(&word, stopped->stack + offset, stopped->word_size);
    }
    return word;
}

// Moves `now` to its caller.
static bool take_step(const StoppedThread *stopped, Step step, StoppedThread *now) {
    uint64_t base = step.kind == STEP_FROM_FRAME_POINTER ? now->frame_pointer : now->stack_pointer;
    uint64_t caller = base + (uint64_t)(int64_t)step.offset;
    if (caller < now->stack_pointer) {
        return false;
    }

    uint64_t saved_return = caller + (uint64_t)(int64_t)step.saved_return;
    uint64_t saved_frame_pointer = caller + (uint64_t)(int64_t)step.saved_frame_pointer;
    now->address = step.saved_return ? read_word(stopped, saved_return) : now->link;
    now->address &= ADDRESS_BITS;
    if (step.saved_frame_pointer) {
        now->frame_pointer = read_word(stopped, saved_frame_pointer);
    }
    now->stack_pointer = caller;
    now->link = 0;
    return now->address != 0;
}

typedef enum {
    WALK_WHOLE,
    WALK_BROKEN,
    WALK_NEEDS_FRAME_POINTER, // `now` is the frame that does, and is not yet among the sites
} WalkEnd;

// A return address is that of the instruction after the call, which may be another function's. Code
// without a rule is taken to keep a frame pointer.
static WalkEnd walk(const CodeMap *map, const StoppedThread *stopped, StoppedThread *now,
                    CodeSites *sites) {
    int64_t word = (int64_t)stopped->word_size;
    while (sites->count < DEEPEST_STACK) {
        CodeSite site = code_map_find(map, now->address - (sites->count > 0));
        if (!site.file) {
            break;
        }

        Step step = step_at(site);
        if (step.kind == STEP_UNKNOWN) {
            step = (Step){{STEP_FROM_FRAME_POINTER, 2 * word, -word, -2 * word}};
        }
        if (step.kind == STEP_FROM_FRAME_POINTER && now->frame_pointer == UNKNOWN_REGISTER) {
            return WALK_NEEDS_FRAME_POINTER;
        }

        array_add(sites, site);
        if (step.kind == STEP_NO_CALLER) {
            return WALK_WHOLE;
        }
        if (!take_step(stopped, step, now)) {
            break;
        }
    }
    return WALK_BROKEN;
}

// The kernel does not tell a sleeper's frame pointer, which lies just under a return address. Stale
// ones abound, but a walk from one seldom reaches the thread's first function. Where no walk does,
// as in a stack deeper than the copy, the longest has to do.
static uint64_t guess_frame_pointer(const CodeMap *map, const StoppedThread *stopped,
                                    const StoppedThread *now, CodeSites *sites) {
    size_t known = sites->count;
    size_t longest = 0;
    uint64_t best = 0;
    uint64_t end = stopped->stack_pointer + stopped->stack_size;
    int guesses = 0;

    for (uint64_t at = now->stack_pointer; at < end && guesses < MOST_GUESSES;
         at += stopped->word_size) {
        if (code_map_find(map, read_word(stopped, at + stopped->word_size) & ADDRESS_BITS).file) {
            StoppedThread trial = *now;
            trial.frame_pointer = at;
            bool is_whole = walk(map, stopped, &trial, sites) == WALK_WHOLE;
            best = is_whole || sites->count > longest ? at : best;
            longest = sites->count > longest ? sites->count : longest;
            sites->count = known;
            guesses = is_whole ? MOST_GUESSES : guesses + 1;
        }
    }
    return best;
}

CodeSites unwind(const CodeMap *map, const StoppedThread *thread) {
    CodeSites sites = {0};
    StoppedThread now = *thread;
    if (walk(map, thread, &now, &sites) == WALK_NEEDS_FRAME_POINTER) {
        now.frame_pointer = guess_frame_pointer(map, thread, &now, &sites);
        walk(map, thread, &now, &sites);
    }
    return sites;
}

// The file's line is "running", or numbers of which the last two are these.
static bool read_sleeping_registers(pid_t pid, pid_t tid, StoppedThread *thread) {
    char line[256];
    char *rest = read_task_line(pid, tid, "syscall", line, sizeof line) ? strchr(line, ' ') : NULL;
    while (rest && *rest == ' ') {
        thread->stack_pointer = thread->address;
        thread->address = strtoull(rest + 1, &rest, 16);
    }
    return thread->stack_pointer != 0;
}

CodeSites unwind_sleeper(const CodeMap *map, pid_t tid) {
    unsigned char stack[COPIED_STACK_SIZE];
    StoppedThread thread = {.stack = stack, .frame_pointer = UNKNOWN_REGISTER};
    if (!read_sleeping_registers(map->pid, tid, &thread)) {
        return (CodeSites){0};
    }

    struct iovec from = {(void *)(uintptr_t)thread.stack_pointer, sizeof stack};
    ssize_t size = process_vm_readv(map->pid, &(struct iovec){stack, sizeof stack}, 1, &from, 1, 0);
    thread.stack_size = size > 0 ? (size_t)size : 0;
    thread.word_size = thread.address > UINT32_MAX || thread.stack_pointer > UINT32_MAX ? 8 : 4;
    return unwind(map, &thread);
}
