#include "probe/vulkan/capture/presented.h"

#include "base/clock.h"
#include "probe/core/frames.h"
#include "probe/core/intern.h"
#include "probe/vulkan/own_commands.h"
#include "probe/vulkan/submission.h"
#include "probe/vulkan/swapchain.h"

// One for each image: it is signalled again only after that image has been acquired again.
static VkSemaphore *semaphore_for(const Device *device, Swapchain *swapchain, uint32_t image) {
    static const VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    VkSemaphore *semaphore = &swapchain->copied[image];
    VkSemaphore created;
    if (!*semaphore &&
        device->next.CreateSemaphore(device->handle, &info, NULL, &created) == VK_SUCCESS) {
        *semaphore = created;
    }
    return *semaphore ? semaphore : NULL;
}

static void shoot(Submission *submission, VkCommandBuffer commands, const Swapchain *swapchain,
                  uint32_t index) {
    const Queue *queue = submission->queue;
    ShotSource source = {
        .handle = swapchain->images[index],
        .image = image_of(queue->device, swapchain->images[index]),
        .format = swapchain->shape.format,
        .range = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, swapchain->shape.layers},
        .layout = swapchain->is_shared ? VK_IMAGE_LAYOUT_SHARED_PRESENT_KHR
                                       : VK_IMAGE_LAYOUT_PRESENT_SRC_KHR,
        .can_blit = queue->family->properties.queueFlags & VK_QUEUE_GRAPHICS_BIT,
    };
    if (source.image && array_try_reserve(&submission->shots, submission->shots.count + 1)) {
        Shot shot = swapchain->is_shared ? shot_refused(&source, "it is shared with the display")
                                         : shoot_image(queue->device, commands, &source);
        shot.kind = SHOT_PRESENTED;
        shot.row.colour_space = enum_text(vk_color_space_khr_names, swapchain->colour_space);
        submission->shots.items[submission->shots.count++] = shot;
    }
}

// Returns the semaphore to signal, or NULL.
static const VkSemaphore *record(Submission *submission, VkCommandBuffer commands,
                                 const VkPresentInfoKHR *info) {
    Device *device = submission->queue->device;
    const VkSemaphore *signal = NULL;

    for (uint32_t index = 0; index < info->swapchainCount; index++) {
        Swapchain *swapchain = swapchain_of(device, info->pSwapchains[index]);
        uint32_t image = info->pImageIndices[index];
        if (swapchain && image < swapchain->image_count) {
            signal = signal ? signal : semaphore_for(device, swapchain, image);
            shoot(submission, commands, swapchain, image);
        }
    }
    return submission_finish_readback(submission, commands) ? signal : NULL;
}

void capture_presented(Queue *queue, VkPresentInfoKHR *info) {
    const VkQueueFlags copies =
        VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT | VK_QUEUE_TRANSFER_BIT;
    const Device *device = queue->device;
    bool wanted =
        captures_of_frame(frame_number()) & device->abilities.captures & CAPTURE_FRAMEBUFFER;
    Submission *submission =
        wanted && (queue->family->properties.queueFlags & copies) ? submission_start(queue) : NULL;
    if (!submission) {
        return;
    }

    VkCommandBuffer commands = submission_begin_buffer(submission);
    const VkSemaphore *signal = commands ? record(submission, commands, info) : NULL;
    submission->submitted_ns = clock_now();
    if (!signal || !submit_before_present(queue, commands, submission->fence, signal, info)) {
        submission_recycle(submission);
        return;
    }

    submission->presented_frame = frame_add_work(0, true);
    submission->program_fence = VK_NULL_HANDLE;
    submission->weight = PICTURE_WEIGHT;
    submission->fence_is_pending = true;
    submission_set_running(submission);
}
