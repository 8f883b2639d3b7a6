// The entry point that the CUDA driver calls as it starts, from CUDA_INJECTION64_PATH.
#include "base/parse.h"
#include "cupti/loader.h"
#include "probe/core/facts.h"
#include "probe/core/stream.h"
#include "probe/cuda/activity.h"
#include "probe/cuda/calls.h"
#include "probe/cuda/sampling.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

static bool explain(int result, Error *error) {
    if (result == RESULT_OTHER_SUBSCRIBER) {
        error_set_cause(error, "another profiler is using CUPTI, which serves one at a time.");
        return suggest(error, "Run the program without that profiler.");
    }

    const char *name = "an unknown error";
    cupti.cuptiGetResultString(result, &name);
    return fail(error, "%s answered with %s.", cupti.path, name);
}

// Subscribing comes first: it is how CUPTI's clients find out about each other.
static bool start_capture(Error *error) {
    void *subscriber;
    int result = cupti.cuptiSubscribe(&subscriber, on_cupti_callback, NULL);
    if (result != 0) {
        return explain(result, error);
    }

    result = activity_start();
    if (result != 0) {
        cupti.cuptiUnsubscribe(subscriber);
        return explain(result, error);
    }

    cuda_calls_start(subscriber);
    pc_sampling_prepare(subscriber);
    publish_property(OWN_PROCESS, "cupti", "%u, %s", cupti.version, cupti.path);
    return true;
}

static void inject(void) {
    Error error = {0};
    if (stream_open() && !(cupti_load(&error) && start_capture(&error))) {
        publish_notice(NOTICE_MISSING, "CUDA is not recorded: %s%s%s", error.cause,
                       *error.cure ? " " : "", error.cure);
    }
}

// NVIDIA's OpenCL calls here too, as it starts a driver of its own. If the
// program goes on to use CUDA, libcuda calls again.
static bool is_in_opencl(const void *address) {
    Dl_info library;
    return dladdr(address, &library) &&
           starts_with(basename(library.dli_fname), "libnvidia-opencl.so");
}

// Always a success: the program runs on, recorded or not.
__attribute__((visibility("default"))) int InitializeInjection(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!is_in_opencl(__builtin_return_address(0))) {
        pthread_once(&once, inject);
    }
    return 1;
}
