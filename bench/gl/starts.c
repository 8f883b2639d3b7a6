// starts PROGRAM [ARG...]: runs it many times, and prints how long a run takes as JSON.
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    RUNS = 200
};

static long now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000000L + time.tv_nsec;
}

static int ascending(const void *left, const void *right) {
    return (*(const long *)left > *(const long *)right) -
           (*(const long *)left < *(const long *)right);
}

int main(int argc, char **argv) {
    long times[RUNS];
    for (int run = 0; run < RUNS; run++) {
        long start = now();
        pid_t child;
        int status = -1;
        if (argc < 2 || posix_spawnp(&child, argv[1], NULL, NULL, argv + 1, environ) != 0 ||
            waitpid(child, &status, 0) != child || status != 0) {
            return 1;
        }
        times[run] = now() - start;
    }

    qsort(times, RUNS, sizeof *times, ascending);
    printf("{\"run_ns\": %ld}\n", times[RUNS / 2]);
    return 0;
}
