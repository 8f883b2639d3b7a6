// starts PROGRAM [ARG...]: runs it many times, and prints how int64_t a run takes as JSON.
#include "times.h"

#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    RUNS = 200
};

int main(int argc, char **argv) {
    int64_t times[RUNS];
    for (int run = 0; run < RUNS; run++) {
        int64_t start = clock_now();
        pid_t child;
        int status = -1;
        if (argc < 2 || posix_spawnp(&child, argv[1], NULL, NULL, argv + 1, environ) != 0 ||
            waitpid(child, &status, 0) != child || status != 0) {
            return 1;
        }
        times[run] = clock_now() - start;
    }

    printf("{\"run_ns\": %.0f}\n", median_time(times, RUNS));
    return 0;
}
