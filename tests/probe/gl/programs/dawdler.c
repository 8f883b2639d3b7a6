// Preloaded, it now and then holds up a thread of llvmpipe's that has just signalled a fence and
// still has its lock, as a busy machine does once in a long while.
#include <dlfcn.h>
#include <pthread.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

enum {
    PERIOD = 7,
    PAUSE_MICROSECONDS = 500
};

int pthread_cond_broadcast(pthread_cond_t *condition) {
    static _Thread_local int calls;
    int (*next)(pthread_cond_t *) = dlsym(RTLD_NEXT, "pthread_cond_broadcast");
    int result = next(condition);

    char thread[16] = "";
    prctl(PR_GET_NAME, thread);
    if (strstr(thread, "llvmpipe") && ++calls % PERIOD == 0) {
        usleep(PAUSE_MICROSECONDS);
    }
    return result;
}
