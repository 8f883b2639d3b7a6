// Preloaded, it now and then holds up a thread of llvmpipe's that has just signalled a fence and
// still has its lock, as a busy machine does once in a long while. It aborts if a lock is destroyed
// while it is held so. With DAWDLER_WAKES_SLOWLY, threads that wake another let it get ahead.
#include <dlfcn.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#define NEXT(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

enum {
    PERIOD = 7,
    PAUSE_MICROSECONDS = 2000,
    HEAD_START_MICROSECONDS = 200
};

static _Thread_local bool has_woken_another;

static bool is_rasterizer(void) {
    char thread[16] = "";
    prctl(PR_GET_NAME, thread);
    return strstr(thread, "llvmpipe");
}

int pthread_cond_broadcast(pthread_cond_t *condition) {
    static _Thread_local int calls;
    int result = NEXT(pthread_cond_broadcast)(condition);
    if (is_rasterizer() && ++calls % PERIOD == 0) {
        usleep(PAUSE_MICROSECONDS);
    }
    return result;
}

int pthread_cond_signal(pthread_cond_t *condition) {
    has_woken_another = getenv("DAWDLER_WAKES_SLOWLY") && !is_rasterizer();
    return NEXT(pthread_cond_signal)(condition);
}

int pthread_mutex_unlock(pthread_mutex_t *mutex) {
    static __typeof__(pthread_mutex_unlock) *next;
    next = next ? next : NEXT(pthread_mutex_unlock);
    int result = next(mutex);
    if (has_woken_another) {
        has_woken_another = false;
        usleep(HEAD_START_MICROSECONDS);
    }
    return result;
}

int pthread_mutex_destroy(pthread_mutex_t *mutex) {
    if (NEXT(pthread_mutex_destroy)(mutex) != 0) {
        abort();
    }
    return 0;
}
