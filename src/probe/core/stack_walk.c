// libc's backtrace() looks up and interprets each frame's rule anew on every call. On x86-64 we do
// that once for each return address and keep the result, and leave only unusual frames to libc.
#include "probe/core/stack_walk.h"

#include "probe/core/stack_rule.h"

#include <execinfo.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>

#ifdef __x86_64__

enum {
    CACHE_BITS = 14,
    LARGEST_FRAME = 64 << 20,
};

// Without a lock, the halves may come from different writers; then `seal` fits no key.
typedef struct {
    _Atomic uint64_t rule;
    _Atomic uint64_t seal; // the key, exclusive-or the rule
} KnownRule;

static KnownRule known_rules[1 << CACHE_BITS];

static FrameRule cached_rule_at(uintptr_t address, uint64_t generation) {
    uint64_t key = (address ^ generation << 48) * UINT64_C(0x9E3779B97F4A7C15);
    KnownRule *known = &known_rules[key >> (64 - CACHE_BITS)];
    uint64_t bits = atomic_load_explicit(&known->rule, memory_order_relaxed);

    FrameRule rule;
    if ((atomic_load_explicit(&known->seal, memory_order_relaxed) ^ bits) == key) {
        memcpy(&rule, &bits, sizeof rule);
        return rule;
    }

    rule = frame_rule_at(address);
    memcpy(&bits, &rule, sizeof bits);
    atomic_store_explicit(&known->rule, bits, memory_order_relaxed);
    atomic_store_explicit(&known->seal, key ^ bits, memory_order_relaxed);
    return rule;
}

typedef struct {
    uintptr_t rip;
    uintptr_t rsp;
    uintptr_t rbp;
} Registers;

// Stacks grow downwards, so a caller that is not a little further up is a sign of a wrong rule.
static bool step_to_caller(Registers *registers, FrameRule rule) {
    uintptr_t base = rule.kind == RULE_FROM_RSP ? registers->rsp : registers->rbp;
    uintptr_t caller = base + (uintptr_t)(intptr_t)rule.offset;
    if (caller <= registers->rsp || caller - registers->rsp > LARGEST_FRAME || caller % 8) {
        return false;
    }

    registers->rsp = caller;
    registers->rip = *(const uintptr_t *)(caller - 8);
    if (rule.saved_rbp) {
        registers->rbp = *(const uintptr_t *)(caller + (uintptr_t)(intptr_t)rule.saved_rbp);
    }
    return registers->rip != 0;
}

__attribute__((noinline)) size_t stack_walk(void **addresses, size_t most, uint64_t generation) {
    Registers registers;
    __asm__ volatile("mov %%rbp, %0; mov %%rsp, %1; lea 0(%%rip), %2"
                     : "=r"(registers.rbp), "=r"(registers.rsp), "=r"(registers.rip));

    size_t count = 0;
    while (count < most) {
        // After a call that never returns, the return address is in the next function.
        FrameRule rule = cached_rule_at(registers.rip - 1, generation);
        if (rule.kind == RULE_TOO_HARD) {
            return (size_t)backtrace(addresses, (int)most);
        }
        if (rule.kind == RULE_NO_CALLER || !step_to_caller(&registers, rule)) {
            break;
        }
        addresses[count++] = (void *)registers.rip;
    }
    return count;
}

#else

size_t stack_walk(void **addresses, size_t most, uint64_t generation) {
    (void)generation;
    return (size_t)backtrace(addresses, (int)most);
}

#endif
