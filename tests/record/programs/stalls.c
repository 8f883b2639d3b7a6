// Makes 40 short frames, of which frame 20 stalls for 50 ms in a function that spins, or sleeps, or
// waits for a worker that spins. It needs no GPU.
#include "base/clock.h"
#include "strobo/strobo.h"

#include <pthread.h>
#include <stdbool.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define STALL (50 * MILLISECOND)

__attribute__((noinline)) static void rebuild_navigation(void) {
    for (int64_t start = clock_read(CLOCK_THREAD_CPUTIME_ID);
         clock_read(CLOCK_THREAD_CPUTIME_ID) - start < STALL;) {
        for (volatile int turn = 0; turn < 100000; turn++) {
        }
    }
}

// Like the functions of a libc built with frame pointers: nothing below it saves that register.
__attribute__((noinline)) static void *sleep_in_frame(void) {
    syscall(SYS_nanosleep, &(struct timespec){.tv_nsec = STALL}, NULL);
    return __builtin_frame_address(0);
}

static void load_level(bool in_frame) {
    if (!in_frame) {
        nanosleep(&(struct timespec){.tv_nsec = STALL}, NULL);
    } else if (!sleep_in_frame()) {
        exit(EXIT_FAILURE);
    }
}

static void *work(void *unused) {
    prctl(PR_SET_NAME, "worker");
    rebuild_navigation();
    return unused;
}

__attribute__((noinline)) static void update_world(const char *way) {
    pthread_t worker;
    if (strcmp(way, "spins") == 0) {
        rebuild_navigation();
    } else if (strncmp(way, "sleeps", 6) == 0) {
        load_level(strcmp(way, "sleeps-in-frame") == 0);
    } else if (pthread_create(&worker, NULL, work, NULL) == 0) {
        pthread_join(worker, NULL);
    }
    strobo_snapshot("updated");
}

int main(int count, char **words) {
    strobo_frame();
    for (int frame = 1; frame < 40 && count == 2; frame++) {
        clock_sleep(2 * MILLISECOND);
        if (frame == 20) {
            update_world(words[1]);
        }
        strobo_frame();
    }
    return EXIT_SUCCESS;
}
