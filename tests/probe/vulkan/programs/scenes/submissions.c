// Every way to hand command buffers to a queue.
#include "scene.h"

#include <pthread.h>

#define SIMULTANEOUS VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT

// May follow any other work without a wait.
static VkCommandBuffer record_dispatch(const Stage *stage, const char *name,
                                       VkCommandBufferUsageFlags usage) {
    VkCommandBuffer commands = stage_begin(stage, name, usage);
    full_barrier(commands);
    dispatch(stage, commands, 5);
    CHECK(vkEndCommandBuffer(commands));
    return commands;
}

static void five_dispatches(Stage *stage) {
    for (uint32_t groups = 1; groups <= 5; groups++) {
        run_dispatch(stage, groups);
    }
}

static void resubmitted(Stage *stage) {
    VkCommandBuffer commands = record_dispatch(stage, NULL, 0);
    for (int run = 0; run < 3; run++) {
        gpu_run(&stage->gpu, commands);
    }
}

static void simultaneous(Stage *stage) {
    VkCommandBuffer commands = record_dispatch(stage, NULL, SIMULTANEOUS);
    for (int run = 0; run < 3; run++) {
        submit_all(stage->gpu.queue, 1, &commands);
    }
}

static void repeated_in_batch(Stage *stage) {
    VkCommandBuffer commands = record_dispatch(stage, NULL, SIMULTANEOUS);
    submit_all(stage->gpu.queue, 3, (VkCommandBuffer[]){commands, commands, commands});
}

static void repeated_secondary(Stage *stage) {
    VkCommandBuffer secondary =
        stage_begin_secondary(stage, SIMULTANEOUS, (VkCommandBufferInheritanceInfo){0});
    full_barrier(secondary);
    dispatch(stage, secondary, 5);
    CHECK(vkEndCommandBuffer(secondary));

    VkCommandBuffer commands = stage_begin(stage, NULL, 0);
    vkCmdExecuteCommands(commands, 3, (VkCommandBuffer[]){secondary, secondary, secondary});
    stage_finish(stage, commands);
}

// In each form of the call: a batch of two buffers, an empty batch and a batch of one.
static void batches(Stage *stage) {
    VkCommandBuffer buffers[] = {record_dispatch(stage, "a", 0), record_dispatch(stage, "b", 0),
                                 record_dispatch(stage, "c", 0)};
    VkDeviceGroupSubmitInfo masks = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_GROUP_SUBMIT_INFO,
        .commandBufferCount = 2,
        .pCommandBufferDeviceMasks = (uint32_t[]){1, 1},
    };
    const VkStructureType older = VK_STRUCTURE_TYPE_SUBMIT_INFO;
    VkSubmitInfo infos[] = {
        {older, &masks, .commandBufferCount = 2, .pCommandBuffers = buffers},
        {.sType = older},
        {older, .commandBufferCount = 1, .pCommandBuffers = buffers + 2},
    };
    CHECK(vkQueueSubmit(stage->gpu.queue, COUNT_OF(infos), infos, VK_NULL_HANDLE));
    CHECK(vkQueueWaitIdle(stage->gpu.queue));

    VkCommandBufferSubmitInfo wrapped[COUNT_OF(buffers)];
    for (size_t index = 0; index < COUNT_OF(buffers); index++) {
        wrapped[index] = (VkCommandBufferSubmitInfo){
            .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, .commandBuffer = buffers[index]};
    }
    const VkStructureType newer = VK_STRUCTURE_TYPE_SUBMIT_INFO_2;
    VkSubmitInfo2 infos2[] = {
        {newer, .commandBufferInfoCount = 2, .pCommandBufferInfos = wrapped},
        {.sType = newer},
        {newer, .commandBufferInfoCount = 1, .pCommandBufferInfos = wrapped + 2},
    };
    CHECK(vkQueueSubmit2(stage->gpu.queue, COUNT_OF(infos2), infos2, VK_NULL_HANDLE));
}

static VkSemaphore new_timeline(VkDevice device) {
    VkSemaphoreTypeCreateInfo type = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                      .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    VkSemaphoreCreateInfo create = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO,
                                    .pNext = &type};
    VkSemaphore timeline;
    CHECK(vkCreateSemaphore(device, &create, NULL, &timeline));
    return timeline;
}

// Lavapipe frees these just after its next submission's fence has signalled.
static void discard_pipelines(const Stage *stage) {
    for (int count = 0; count < 40; count++) {
        vkDestroyPipeline(stage->gpu.device, stage_new_paint(stage, (GraphicsOptions){0}), NULL);
    }
}

// Each is destroyed as soon as the fence of the submission that signals it allows.
static void brief_timelines(Stage *stage) {
    const Gpu *gpu = &stage->gpu;
    VkCommandBuffer commands = record_dispatch(stage, NULL, 0);
    for (int run = 0; run < 20; run++) {
        discard_pipelines(stage);
        VkSemaphore timeline = new_timeline(gpu->device);
        VkTimelineSemaphoreSubmitInfo values = {
            .sType = VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
            .signalSemaphoreValueCount = 1,
            .pSignalSemaphoreValues = &(uint64_t){1},
        };
        VkSubmitInfo info = {
            .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
            .pNext = &values,
            .commandBufferCount = 1,
            .pCommandBuffers = &commands,
            .signalSemaphoreCount = 1,
            .pSignalSemaphores = &timeline,
        };
        CHECK(vkQueueSubmit(gpu->queue, 1, &info, gpu->fence));
        CHECK(vkWaitForFences(gpu->device, 1, &gpu->fence, VK_TRUE, UINT64_MAX));
        vkDestroySemaphore(gpu->device, timeline, NULL);
        CHECK(vkResetFences(gpu->device, 1, &gpu->fence));
    }
}

// Each submission waits for a value that the host signals only after making them all.
static void wait_before_signal(Stage *stage) {
    VkDevice device = stage->gpu.device;
    VkSemaphore timeline = new_timeline(device);

    uint64_t value = 1;
    for (; value <= 3; value++) {
        VkTimelineSemaphoreSubmitInfo values = {VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
                                                NULL,
                                                1,
                                                &value,
                                                1,
                                                &(uint64_t){value + 1}};
        VkSubmitInfo info = {
            .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
            .pNext = &values,
            .waitSemaphoreCount = 1,
            .pWaitSemaphores = &timeline,
            .pWaitDstStageMask = &(VkPipelineStageFlags){VK_PIPELINE_STAGE_ALL_COMMANDS_BIT},
            .commandBufferCount = 1,
            .pCommandBuffers = &(VkCommandBuffer){record_dispatch(stage, NULL, 0)},
            .signalSemaphoreCount = 1,
            .pSignalSemaphores = &timeline,
        };
        CHECK(vkQueueSubmit(stage->gpu.queue, 1, &info, VK_NULL_HANDLE));
    }

    VkSemaphoreSignalInfo signal = {VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, NULL, timeline, 1};
    VkSemaphoreWaitInfo wait = {
        VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO, NULL, 0, 1, &timeline, &value};
    CHECK(vkSignalSemaphore(device, &signal));
    CHECK(vkWaitSemaphores(device, &wait, UINT64_MAX));
    CHECK(vkDeviceWaitIdle(device));
    vkDestroySemaphore(device, timeline, NULL);
}

// The stage as seen with a command pool of its own, and the first queue of that family.
static Stage with_own_pool(const Stage *stage, uint32_t family) {
    Stage own = *stage;
    VkCommandPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .queueFamilyIndex = family};
    CHECK(vkCreateCommandPool(own.gpu.device, &info, NULL, &own.gpu.pool));
    vkGetDeviceQueue(own.gpu.device, family, 0, &own.gpu.queue);
    return own;
}

static void *submit_from_thread(void *shared) {
    static pthread_mutex_t queue_lock = PTHREAD_MUTEX_INITIALIZER;
    const Stage *stage = shared;
    Stage own = with_own_pool(stage, stage->gpu.family);
    pthread_setname_np(pthread_self(), "submitter");

    for (int run = 0; run < 10; run++) {
        VkCommandBuffer commands = record_dispatch(&own, NULL, 0);
        pthread_mutex_lock(&queue_lock);
        gpu_run(&own.gpu, commands);
        pthread_mutex_unlock(&queue_lock);
        vkFreeCommandBuffers(own.gpu.device, own.gpu.pool, 1, &commands);
    }
    vkDestroyCommandPool(own.gpu.device, own.gpu.pool, NULL);
    return NULL;
}

static void threads(Stage *stage) {
    pthread_t submitters[4];
    for (size_t index = 0; index < COUNT_OF(submitters); index++) {
        pthread_create(&submitters[index], NULL, submit_from_thread, stage);
    }
    for (size_t index = 0; index < COUNT_OF(submitters); index++) {
        pthread_join(submitters[index], NULL);
    }
}

static void two_devices(Stage *stage) {
    Stage second = stage_open(&(GpuOptions){0}, 16);
    run_dispatch(stage, 1);
    run_dispatch(&second, 1);
    run_dispatch(&second, 1);
    stage_close(&second);
    run_dispatch(stage, 1);
    run_dispatch(stage, 1);
}

// One copy, run three times on each family that can copy.
static void every_family(Stage *stage) {
    const VkQueueFlags can_copy =
        VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT | VK_QUEUE_TRANSFER_BIT;
    VkCommandBufferUsageFlags usage = stage_has_argument(stage, "simultaneous") ? SIMULTANEOUS : 0;
    VkQueueFamilyProperties families[16];
    uint32_t count = COUNT_OF(families);
    vkGetPhysicalDeviceQueueFamilyProperties(stage->gpu.physical, &count, families);

    for (uint32_t family = 0; family < count; family++) {
        if (families[family].queueFlags & can_copy) {
            Stage own = with_own_pool(stage, family);
            VkBuffer numbers = stage->numbers.handle;
            VkCommandBuffer commands = stage_begin(&own, NULL, usage);
            vkCmdCopyBuffer(commands, numbers, numbers, 1, &(VkBufferCopy){0, 2048, 1000});
            stage_finish(&own, commands);
            gpu_run(&own.gpu, commands);
            gpu_run(&own.gpu, commands);
            vkDestroyCommandPool(own.gpu.device, own.gpu.pool, NULL);
        }
    }
}

const Scene submission_scenes[] = {
    {.name = "five-dispatches", .play = five_dispatches},
    {.name = "resubmitted", .play = resubmitted},
    {.name = "simultaneous", .play = simultaneous},
    {.name = "repeated-in-batch", .play = repeated_in_batch},
    {.name = "repeated-secondary", .play = repeated_secondary},
    {.name = "batches", .play = batches},
    {.name = "brief-timelines", .play = brief_timelines},
    {.name = "wait-before-signal", .play = wait_before_signal},
    {.name = "threads", .play = threads},
    {.name = "two-devices", .play = two_devices},
    {.name = "every-family", .play = every_family},
    {0},
};
