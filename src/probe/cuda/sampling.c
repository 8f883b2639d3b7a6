#include "probe/cuda/sampling.h"

#include "base/array.h"
#include "base/clock.h"
#include "cupti/loader.h"
#include "probe/core/facts.h"
#include "probe/core/frames.h"
#include "probe/core/pictures.h"
#include "probe/core/stream.h"
#include "probe/core/worker.h"
#include "probe/cuda/modules.h"
#include "probe/cuda/sampler.h"

#include <pthread.h>

#define DRAIN_PERIOD (250 * MILLISECOND)

typedef struct {
    void *context;
    Sampler *sampler; // NULL once it has failed or ended
    bool is_running;
    int64_t drained_ns;
} Sampled;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Array(Sampled) contexts;
static _Atomic int running_count;
static bool is_prepared;

static bool shaders_are_allowed(void) {
    return stream_control()->capture.allowed & CAPTURE_SHADERS;
}

bool pc_sampling_is_allowed(void) {
    return shaders_are_allowed() && cupti.can_sample;
}

static void explain_failure(int result) {
    const char *name = "an unknown error";
    cupti.cuptiGetResultString(result, &name);
    publish_notice(NOTICE_MISSING, "CUDA kernels are not sampled: CUPTI answered with %s.%s", name,
                   result == RESULT_NOT_PERMITTED
                       ? " Load the nvidia module with NVreg_RestrictProfilingToAdminUsers=0."
                       : "");
}

static void stop(Sampled *sampled) {
    if (sampled->is_running) {
        sampler_stop(sampled->sampler);
        sampled->is_running = false;
        running_count--;
    }
}

static void end(Sampled *sampled) {
    stop(sampled);
    if (sampled->sampler) {
        sampler_destroy(sampled->sampler);
        sampled->sampler = NULL;
    }
}

static void start(Sampled *sampled) {
    int result = sampler_start(sampled->sampler);
    if (result == 0) {
        sampled->is_running = true;
        sampled->drained_ns = clock_now();
        running_count++;
    } else {
        explain_failure(result);
        end(sampled);
    }
}

static Sampled *find(void *context) {
    array_each (sampled, &contexts) {
        if (sampled->context == context) {
            return sampled;
        }
    }
    return NULL;
}

static Sampled *add(void *context) {
    if (!array_try_add(&contexts, (Sampled){.context = context})) {
        return NULL;
    }

    int result = sampler_create(context, &array_last(&contexts)->sampler);
    if (result != 0) {
        explain_failure(result);
    }
    return array_last(&contexts);
}

static void keep_sampling(Sampled *sampled) {
    if (!sampled->is_running) {
        start(sampled);
    } else if (clock_now() - sampled->drained_ns > DRAIN_PERIOD) {
        sampler_drain(sampled->sampler);
        sampled->drained_ns = clock_now();
    }
    frame_add_work(0, true);
}

// Many programs have no frames, so without --frames all of the run is sampled.
static bool is_frame_sampled(void) {
    const Capture *capture = &stream_control()->capture;
    uint32_t always = capture->frames_are_chosen ? 0 : capture->kinds;
    return (always | captures_of_frame(frame_number())) & CAPTURE_SHADERS;
}

// Not before the first kernel, since other APIs load CUDA too.
static void explain_terms(void) {
    if (is_prepared) {
        publish_notice(NOTICE_MISSING, "CUDA kernels ran one at a time, as PC sampling needs.");
    } else if (shaders_are_allowed()) {
        publish_notice(NOTICE_MISSING, "CUDA kernels are not sampled: that takes the CUPTI of CUDA "
                                       "12.4 or later.");
    }
}

void pc_sampling_before_launch(void *context) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, explain_terms);

    bool is_wanted = is_prepared && is_frame_sampled();
    if (!context || !(is_wanted || running_count)) {
        return;
    }

    pthread_mutex_lock(&lock);
    Sampled *sampled = find(context);
    sampled = sampled || !is_wanted ? sampled : add(context);
    if (sampled && sampled->sampler) {
        is_wanted ? keep_sampling(sampled) : stop(sampled);
    }
    pthread_mutex_unlock(&lock);
}

// Another module may come to lie at the same addresses. The driver holds locks here for which the
// holder of ours may be waiting.
static void before_unload(void *context) {
    if (running_count && pthread_mutex_trylock(&lock) == 0) {
        const Sampled *sampled = find(context);
        if (sampled && sampled->is_running) {
            sampler_drain(sampled->sampler);
        }
        pthread_mutex_unlock(&lock);
    }
}

static void forget(void *context) {
    pthread_mutex_lock(&lock);
    Sampled *sampled = find(context);
    if (sampled) {
        end(sampled);
        *sampled = contexts.items[--contexts.count];
    }
    pthread_mutex_unlock(&lock);
}

void pc_sampling_on_resource(uint32_t id, const void *data) {
    const ModuleChange *change = data;
    if (id == RESOURCE_MODULE_LOADED) {
        cuda_module_add(change->module);
    } else if (id == RESOURCE_MODULE_UNLOADING) {
        before_unload(change->context);
    } else if (id == RESOURCE_CONTEXT_ENDING) {
        forget(((const ResourceChange *)data)->context);
    }
}

static bool end_at_exit(void *unused, bool exiting) {
    (void)unused;
    if (exiting) {
        pthread_mutex_lock(&lock);
        array_each (sampled, &contexts) {
            end(sampled);
        }
        pthread_mutex_unlock(&lock);
    }
    return false;
}

void pc_sampling_prepare(void *subscriber) {
    static Job job = {.run = end_at_exit};

    if (pc_sampling_is_allowed()) {
        cupti.cuptiEnableCallback(true, subscriber, DOMAIN_RESOURCE, RESOURCE_MODULE_LOADED);
        cupti.cuptiEnableCallback(true, subscriber, DOMAIN_RESOURCE, RESOURCE_MODULE_UNLOADING);
        worker_add(&job);
        is_prepared = true;
    }
}
