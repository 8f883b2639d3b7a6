// Plays one scenario of a CUDA program on the mocks, and prints "finished".
#include "base/clock.h"
#include "base/memory.h"
#include "probe/cuda/mock.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#define SCALE "_Z5scaleIfEvPT_i" // void scale<float>(float*, int)
#define NVTX(module, function, Type) ((Type)mock_nvtx(MODULE_##module, module##_##function))

static const Place stream = {.context = MOCK_CONTEXT, .stream = 7};

static void push(const char *name) {
    NVTX(CORE, PUSH_TEXT, int (*)(const char *))(name);
}

static void pop(void) {
    NVTX(CORE, POP, int (*)(void))();
}

static KernelRecord kernel(const char *name, uint32_t correlation, uint64_t duration_ns) {
    uint64_t start = mock_time();
    return (KernelRecord){
        .kind = ACTIVITY_KERNEL,
        .name = name,
        .correlation = correlation,
        .start = start,
        .end = start + duration_ns,
        .place = stream,
        .grid = {8, 4, 1},
        .block = {256, 1, 1},
        .registers = 40,
        .static_shared = 1024,
        .dynamic_shared = 512,
    };
}

// As the runtime does it, with a driver call inside.
static KernelRecord launch_unreported(const char *name, uint64_t duration_ns) {
    mock_call("cudaGetDevice", NULL, 0);
    MockCall outer = mock_enter("cudaLaunchKernel", NULL);
    MockCall inner = mock_enter("cuLaunchKernel", NULL);
    mock_exit(&inner, 0);
    mock_exit(&outer, 0);
    return kernel(name, inner.data.correlation, duration_ns);
}

static void launch(const char *name, uint64_t duration_ns) {
    KernelRecord record = launch_unreported(name, duration_ns);
    mock_report(&record, sizeof record);
}

static void transfer(const char *function, CopyRecord record) {
    MockCall call = mock_enter(function, NULL);
    record.place = (Place){.context = MOCK_CONTEXT, .stream = 13};
    record.start = mock_time();
    record.end = record.start + 500;
    record.correlation = record.kind == ACTIVITY_PEER_COPY ? 0 : call.data.correlation;

    PeerCopyRecord whole = {.copy = record, .correlation = call.data.correlation};
    mock_report(&whole, sizeof whole);
    mock_exit(&call, 0);
}

static void work(void) {
    uint64_t library = 0x10;
    uint64_t function = 0x20;
    mock_call("cuLibraryLoadData", &(LoadParameters){&library}, 0);
    mock_call("cuLibraryGetKernel", &(LookUpParameters){&function, library, SCALE}, 0);
    mock_call("cuCtxGetCurrent", NULL, 0);

    transfer("cuMemcpyHtoDAsync_v2", (CopyRecord){ACTIVITY_COPY, 1, 2, 3, .bytes = 4096});
    transfer("cuMemsetD8Async", (CopyRecord){ACTIVITY_SET, .bytes = 64});
    launch(SCALE, 1000);
    launch(SCALE, 2000);
    launch("f", 4000);
    transfer("cuMemcpyPeerAsync", (CopyRecord){ACTIVITY_PEER_COPY, 10, 3, 3, .bytes = 128});
    transfer("cuMemcpyDtoH_v2", (CopyRecord){ACTIVITY_COPY, 2, 3, 1, .bytes = 256});
    mock_call("cuStreamSynchronize", NULL, 0);
}

static void *launch_backward(void *unused) {
    launch("gradient", 1000);
    return unused;
}

// The records come only after the last frame, as they do from a GPU that lags.
static void frames(void) {
    KernelRecord records[3][2];
    for (int frame = 0; frame < 3; frame++) {
        push("frame");
        push("forward");
        records[frame][0] = launch_unreported("first", 1000);
        clock_sleep(MILLISECOND);
        push("attention");
        records[frame][1] = launch_unreported("second", 2000);
        pop();
        pop();
        pop();
    }
    for (int index = 0; index < 6; index++) {
        mock_report(&records[index / 2][index % 2], sizeof(KernelRecord));
    }
}

static void threads(void) {
    uint64_t range = NVTX(CORE, START_TEXT, uint64_t(*)(const char *))("backward");
    push("main thread only");
    pthread_t thread;
    pthread_create(&thread, NULL, launch_backward, NULL);
    pthread_join(thread, NULL);
    pop();
    NVTX(CORE, END, void (*)(uint64_t))(range);
    launch("after", 1000);
}

static void deep_ranges(void) {
    for (int depth = 0; depth < 40; depth++) {
        char name[16];
        snprintf(name, sizeof name, "level %d", depth);
        push(name);
        if (depth == 11) {
            launch("deep", 1000);
        }
    }
    for (int depth = 0; depth < 41; depth++) {
        pop();
    }
    launch("outside", 1000);
}

static void graph(void) {
    for (int replay = 0; replay < 2; replay++) {
        MockCall call = mock_enter("cuGraphLaunch", NULL);
        mock_exit(&call, 0);
        for (int node = 0; node < 3; node++) {
            KernelRecord record = kernel("node", call.data.correlation, 1000);
            mock_report(&record, sizeof record);
        }
    }

    mock_call("cuStreamBeginCapture_v2", NULL, 0);
    mock_call("cuLaunchKernelEx_ptsz", NULL, 0);
    mock_call("cuStreamEndCapture", NULL, 0);
}

static void bad_stamps(void) {
    launch("good", 1000);
    launch("good", 1000);

    KernelRecord zero = launch_unreported("zero", 0);
    zero.start = zero.end = 0;
    mock_report(&zero, sizeof zero);

    KernelRecord backward = launch_unreported("backward", 0);
    backward.start += 3600 * SECOND;
    mock_report(&backward, sizeof backward);
}

static void many(void) {
    for (int index = 0; index < 10000; index++) {
        launch("tiny", 100);
    }
}

static void taken_over(void) {
    launch("before", 1000);
    mock_take_over();
    launch("after", 1000);
}

static void killed(void) {
    launch("before", 1000);
    clock_sleep(SECOND);
    raise(SIGKILL);
}

int main(int count, char **words) {
    static const struct {
        const char *name;
        void (*play)(void);
    } scenarios[] = {
        {"work", work},
        {"frames", frames},
        {"threads", threads},
        {"deep-ranges", deep_ranges},
        {"graph", graph},
        {"bad-stamps", bad_stamps},
        {"many", many},
        {"taken-over", taken_over},
        {"killed", killed},
        {"memory", allocate_every_way},
        {"leak", leak_one_buffer},
    };

    for (size_t index = 0; count == 2 && index < COUNT_OF(scenarios); index++) {
        if (strcmp(words[1], scenarios[index].name) == 0 && cuInit(0) == 0) {
            scenarios[index].play();
            puts("finished");
            return 0;
        }
    }
    return 2;
}
