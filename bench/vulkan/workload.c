#include "workload.h"

#include "times.h"

#include <limits.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

Workload workload_parse(const char *text) {
    Workload workload;
    int fields = sscanf(text, "%u,%u,%u,%u,%u", &workload.frames, &workload.draws,
                        &workload.threads, &workload.turns, &workload.stamps);

    if (fields != 5 || !workload.frames || !workload.draws || !workload.threads ||
        workload.threads > MAX_THREADS || workload.draws % workload.threads) {
        fputs("A workload is FRAMES,DRAWS,THREADS,TURNS,STAMPS, as in 100,10000,4,0,0.\n", stderr);
        exit(2);
    }
    return workload;
}

double settled_median(int64_t *times, uint32_t count) {
    int64_t *settled = times + (count + 2) / 4;
    size_t remaining = (size_t)(times + count - settled);
    qsort(settled, remaining, sizeof *settled, by_time);

    int64_t middle_pair = settled[(remaining - 1) / 2] + settled[remaining / 2];
    return (double)middle_pair / 2;
}

void steady_heap(void) {
    mallopt(M_TRIM_THRESHOLD, INT_MAX);
    mallopt(M_MXFAST, 0);
}
