// Three frames, in each of which OpenCL and then the mock of CUDA run a kernel under one label.
#include "probe/cuda/mock.h"
#include "rig.h"

static void run_cuda_kernel(void) {
    MockCall call = mock_enter("cuLaunchKernel", NULL);
    KernelRecord record = {
        .kind = ACTIVITY_KERNEL,
        .name = "reduce",
        .correlation = call.data.correlation,
        .place = {.context = MOCK_CONTEXT},
        .start = mock_time(),
    };
    record.end = mock_time();
    mock_report(&record, sizeof record);
    mock_exit(&call, 0);
}

int main(void) {
    int (*push)(const char *) = (int (*)(const char *))mock_nvtx(MODULE_CORE, CORE_PUSH_TEXT);
    int (*pop)(void) = (int (*)(void))mock_nvtx(MODULE_CORE, CORE_POP);
    Rig rig = rig_open();
    cl_kernel kernel = rig_kernel(&rig, "idle", 0);
    CHECK(cuInit(0));

    for (int frame = 0; frame < 3; frame++) {
        push("step");
        push("solve");
        rig_run(rig.queue, kernel, RIG_GROUP, NULL);
        CHECK(clFinish(rig.queue));
        run_cuda_kernel();
        pop();
        pop();
    }
    rig_close(&rig);
}
