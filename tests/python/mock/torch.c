// The native side of the mock `torch` package: NVTX and kernels, on the mocks of CUDA.
#include "base/memory.h"
#include "probe/cuda/mock.h"

#include <stdio.h>

int start_cuda(void) {
    return cuInit(0);
}

void push_range(const char *name) {
    ((int (*)(const char *))mock_nvtx(MODULE_CORE, CORE_PUSH_TEXT))(name);
}

void pop_range(void) {
    ((int (*)(void))mock_nvtx(MODULE_CORE, CORE_POP))();
}

// Records are read as late as the exit, when Python has freed its strings.
void launch_kernel(const char *name, int duration_ns) {
    static char names[1024][64];
    static size_t next_name;
    next_name = (next_name + 1) % COUNT_OF(names);
    snprintf(names[next_name], sizeof *names, "%s", name);

    MockCall call = mock_enter("cuLaunchKernel", NULL);
    mock_exit(&call, 0);

    uint64_t start = mock_time();
    KernelRecord record = {
        .kind = ACTIVITY_KERNEL,
        .name = names[next_name],
        .correlation = call.data.correlation,
        .start = start,
        .end = start + (uint64_t)duration_ns,
        .place = {.context = MOCK_CONTEXT, .stream = 7},
    };
    mock_report(&record, sizeof record);
}
