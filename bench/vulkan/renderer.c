#include "renderer.h"

#include "base/clock.h"

#include "cell.frag.h"
#include "cell.vert.h"

enum {
    TARGET_SIDE = 256
};

static uint32_t draws_in_share(const Renderer *renderer) {
    return renderer->workload.draws / renderer->workload.threads;
}

// Calls go straight to the device's functions, as in an engine, and not through the loader's.
#define DEVICE_COMMAND(gpu, name) ((PFN_##name)vkGetDeviceProcAddr((gpu)->device, #name))

static void record_draws(const Share *share) {
    const Renderer *renderer = share->renderer;
    PFN_vkCmdPushConstants push = DEVICE_COMMAND(renderer->gpu, vkCmdPushConstants);
    PFN_vkCmdDraw draw = DEVICE_COMMAND(renderer->gpu, vkCmdDraw);
    PFN_vkCmdWriteTimestamp stamp = DEVICE_COMMAND(renderer->gpu, vkCmdWriteTimestamp);

    uint32_t count = draws_in_share(renderer);
    uint32_t first_cell = (uint32_t)(share - renderer->shares) * count;
    for (uint32_t index = 0; index < count; index++) {
        uint32_t constants[] = {first_cell + index, renderer->workload.turns};
        push(share->commands, renderer->layout, VK_SHADER_STAGE_ALL, 0, sizeof constants,
             constants);
        draw(share->commands, 3, 1, 0, 0);
        if (share->stamps) {
            stamp(share->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, share->stamps, index);
        }
    }
}

// Returns the time that it took.
static int64_t record_share(const Share *share) {
    const Renderer *renderer = share->renderer;
    VkCommandBuffer commands = share->commands;

    int64_t start = clock_now();
    gpu_begin(commands, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
    if (share->stamps) {
        vkCmdResetQueryPool(commands, share->stamps, 0, draws_in_share(renderer));
    }
    image_transition(commands, &renderer->target, VK_IMAGE_LAYOUT_UNDEFINED,
                     VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);

    rendering_begin(commands, &(RenderingOptions){.colour = &renderer->target});
    set_viewport(commands, renderer->target.size);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, renderer->pipeline);
    record_draws(share);
    vkCmdEndRendering(commands);

    CHECK(vkEndCommandBuffer(commands));
    return clock_now() - start;
}

static void record_in_step(Share *share) {
    pthread_barrier_wait(&share->renderer->meeting);
    share->recording_ns = record_share(share);
    pthread_barrier_wait(&share->renderer->meeting);
}

static void *record_every_frame(void *argument) {
    Share *share = argument;
    for (uint32_t frame = 0; frame < share->renderer->workload.frames; frame++) {
        record_in_step(share);
    }
    return NULL;
}

int64_t record_frame(Renderer *renderer) {
    record_in_step(&renderer->shares[0]);

    int64_t recording_ns = 0;
    for (uint32_t index = 0; index < renderer->workload.threads; index++) {
        recording_ns += renderer->shares[index].recording_ns;
    }
    return recording_ns;
}

void run_frame(const Renderer *renderer) {
    const Gpu *gpu = renderer->gpu;
    VkCommandBuffer recorded[MAX_THREADS];
    for (uint32_t index = 0; index < renderer->workload.threads; index++) {
        recorded[index] = renderer->shares[index].commands;
    }

    gpu_begin_frame(gpu);
    gpu_submit(gpu, recorded, renderer->workload.threads);
    gpu_wait(gpu);
    gpu_end_frame(gpu);
}

void reset_frame(const Renderer *renderer) {
    for (uint32_t index = 0; index < renderer->workload.threads; index++) {
        CHECK(vkResetCommandPool(renderer->gpu->device, renderer->shares[index].pool, 0));
    }
}

static Share create_share(Renderer *renderer) {
    VkDevice device = renderer->gpu->device;
    Share share = {.renderer = renderer};

    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .queueFamilyIndex = renderer->gpu->family};
    CHECK(vkCreateCommandPool(device, &pool, NULL, &share.pool));

    VkCommandBufferAllocateInfo commands = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = share.pool,
        .commandBufferCount = 1,
    };
    CHECK(vkAllocateCommandBuffers(device, &commands, &share.commands));

    VkQueryPoolCreateInfo stamps = {
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
        .queryType = VK_QUERY_TYPE_TIMESTAMP,
        .queryCount = draws_in_share(renderer),
    };
    if (renderer->workload.stamps) {
        CHECK(vkCreateQueryPool(device, &stamps, NULL, &share.stamps));
    }
    return share;
}

void renderer_start(Renderer *renderer, const Gpu *gpu, Workload workload) {
    *renderer = (Renderer){
        .gpu = gpu,
        .workload = workload,
        .target = image_create(gpu, &(ImageOptions){.size = {TARGET_SIDE, TARGET_SIDE}}),
        .layout = layout_create(gpu, VK_NULL_HANDLE),
    };
    GraphicsOptions pipeline = {
        .layout = renderer->layout,
        .vertex = CODE(cell_vert),
        .fragment = CODE(cell_frag),
        .colour_format = VK_FORMAT_R8G8B8A8_UNORM,
    };
    renderer->pipeline = graphics_pipeline_create(gpu, &pipeline);
    pthread_barrier_init(&renderer->meeting, NULL, workload.threads);

    for (uint32_t index = 0; index < workload.threads; index++) {
        Share *share = &renderer->shares[index];
        *share = create_share(renderer);
        if (index > 0 && pthread_create(&share->thread, NULL, record_every_frame, share) != 0) {
            gpu_check(VK_ERROR_OUT_OF_HOST_MEMORY, "pthread_create");
        }
    }
}

void renderer_finish(Renderer *renderer) {
    VkDevice device = renderer->gpu->device;
    for (uint32_t index = 0; index < renderer->workload.threads; index++) {
        Share *share = &renderer->shares[index];
        if (index > 0) {
            pthread_join(share->thread, NULL);
        }
        vkDestroyQueryPool(device, share->stamps, NULL);
        vkDestroyCommandPool(device, share->pool, NULL);
    }

    pthread_barrier_destroy(&renderer->meeting);
    vkDestroyPipeline(device, renderer->pipeline, NULL);
    vkDestroyPipelineLayout(device, renderer->layout, NULL);
    image_destroy(renderer->gpu, &renderer->target);
}
