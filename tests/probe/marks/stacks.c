// Makes one range from each kind of stack frame. Its arguments are plugins to load in turn.
#include "strobo/strobo.h"

#include <alloca.h>
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define SEPARATE __attribute__((noinline)) static

// Work after a call keeps that from becoming a jump, which would leave no frame.
static volatile int work = 1;

SEPARATE void make(const char *name) {
    strobo_range_create(0, 0, 1, name); // line: make
    work++;
}

__attribute__((always_inline)) static inline void inlined(void) {
    make("inlined"); // line: inlined
}

SEPARATE void around_inlined(void) {
    inlined(); // line: around
    work++;
}

SEPARATE void with_alloca(void) {
    volatile char *room = alloca((size_t)work);
    room[0] = 0;
    make("alloca");
    work += room[0];
}

// GCC describes such a frame with DWARF expressions.
SEPARATE void realigned(void) {
    _Alignas(256) volatile char aligned[256];
    volatile char *room = alloca((size_t)work);
    room[0] = aligned[0] = 0;
    make("realigned");
    work += room[0] + aligned[0];
}

SEPARATE void recursive(int depth) {
    depth ? recursive(depth - 1) : make("deep");
    work++;
}

SEPARATE void on_signal(int number) {
    make("signal");
    work += number;
}

SEPARATE void *on_thread(void *unused) {
    make("thread");
    work++;
    return unused;
}

SEPARATE void in_both_processes(void) {
    for (volatile int round = 0; round < 2; round++) {
        make("forked");
        if (round == 0 && fork() != 0) {
            wait(NULL);
            return;
        }
    }
    _exit(0);
}

SEPARATE void through_plugin(const char *path) {
    void *library = dlopen(path, RTLD_NOW);
    void (**plugin)(void (*)(const char *), const char *) = dlsym(library, "plugin");
    (*plugin)(make, "plugin");
    dlclose(library);
}

int main(int count, char **words) {
    around_inlined();
    with_alloca();
    realigned();
    recursive(200 + !work);

    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = on_signal}, NULL);
    raise(SIGUSR1);

    pthread_t thread;
    pthread_create(&thread, NULL, on_thread, NULL);
    pthread_join(thread, NULL);

    for (int index = 1; index < count; index++) {
        through_plugin(words[index]);
    }
    in_both_processes();
    return work == 0;
}
