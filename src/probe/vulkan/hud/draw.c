#include "probe/vulkan/hud/draw.h"

#include "base/clock.h"
#include "base/range.h"
#include "probe/core/facts.h"
#include "probe/core/stream.h"
#include "probe/vulkan/chain.h"
#include "probe/vulkan/hud/overlay.h"
#include "probe/vulkan/own_commands.h"

// NULL if the HUD can be drawn.
static const char *obstacle(const Queue *queue, const Swapchain *swapchain) {
    if (!(queue->family->properties.queueFlags & VK_QUEUE_GRAPHICS_BIT)) {
        return "the queue that presents cannot draw";
    }
    if (swapchain->overlay && swapchain->overlay->family != queue->family_index) {
        return "queues of several families present to it";
    }
    if (swapchain->is_shared || swapchain->flags & VK_SWAPCHAIN_CREATE_PROTECTED_BIT_KHR) {
        return "its images are protected, or shared with the display";
    }
    if (queue->device->is_group || !queue->device->set_loader_data) {
        return "its device is a group, or Vulkan's loader is too old";
    }
    return swapchain->refuses_overlay ? "the driver refused the HUD's objects" : NULL;
}

static Overlay *overlay_for(Queue *queue, Swapchain *swapchain, const HudBoard *board) {
    const char *reason = obstacle(queue, swapchain);
    if (reason) {
        publish_notice(NOTICE_MISSING, "A window has no HUD: %s.", reason);
        return NULL;
    }

    if (!swapchain->overlay) {
        swapchain->overlay = overlay_create(queue, swapchain, board);
        swapchain->refuses_overlay = !swapchain->overlay;
    }
    return swapchain->overlay;
}

static void fill(Overlay *overlay, Sheet *sheet, HudBoard *board) {
    HudGeometry *geometry = sheet->geometry.mapped;
    const HudPanel *panel = &sheet->panel;
    sheet->version = hud_read_list(board, &sheet->panel, geometry->vertices);
    for (HudLayer layer = 0; layer < HUD_LAYER_COUNT; layer++) {
        geometry->draws[layer] = (VkDrawIndirectCommand){
            .vertexCount = panel->quad_counts[layer] * HUD_QUAD_VERTICES,
            .instanceCount = 1,
            .firstVertex = hud_vertices_before(panel, layer),
        };
    }

    if (overlay->atlas_version != panel->atlas_version) {
        HudInks *inks = overlay->inks.mapped;
        memcpy(inks->atlas, board->atlas, panel->atlas_rows * HUD_ATLAS_SIDE);
        overlay->atlas_version = panel->atlas_version;
    }
}

static VkRect2D area_of(HudBoard *board, const HudPanel *panel, VkExtent3D window) {
    HudCorner corner = hud_place(board, panel, window.width, window.height);
    return (VkRect2D){
        {corner.x, corner.y},
        {(uint32_t)smaller(panel->width, window.width),
         (uint32_t)smaller(panel->height, window.height)},
    };
}

static void record_layers(const Overlay *overlay, const Sheet *sheet, VkRect2D area) {
    const DeviceDispatch *next = &overlay->device->next;
    const HudPipeline *pipeline = overlay->pipeline;
    VkCommandBuffer commands = sheet->drawing;
    VkViewport viewport = {
        .x = (float)area.offset.x,
        .y = (float)area.offset.y,
        .width = (float)area.extent.width,
        .height = (float)area.extent.height,
    };
    HudConstants constants = {{2 / viewport.width, 2 / viewport.height}, overlay->bend};

    next->CmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline->layout, 0, 1,
                                &overlay->set, 0, NULL);
    next->CmdBindVertexBuffers(commands, 0, 1, &sheet->geometry.handle,
                               &(VkDeviceSize){offsetof(HudGeometry, vertices)});
    next->CmdPushConstants(commands, pipeline->layout, HUD_STAGES, 0, sizeof constants, &constants);
    next->CmdSetViewport(commands, 0, 1, &viewport);
    next->CmdSetScissor(commands, 0, 1, &area);

    for (HudLayer layer = 0; layer < HUD_LAYER_COUNT; layer++) {
        next->CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline->layers[layer]);
        next->CmdDrawIndirect(commands, sheet->geometry.handle, offsetof(HudGeometry, draws[layer]),
                              1, 0);
    }
}

static bool begin_reusable(const Device *device, VkCommandBuffer commands) {
    static const VkCommandBufferBeginInfo info = {.sType =
                                                      VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    return device->next.BeginCommandBuffer(commands, &info) == VK_SUCCESS;
}

static bool record_drawing(const Swapchain *swapchain, Sheet *sheet, uint32_t image,
                           VkRect2D area) {
    const Overlay *overlay = swapchain->overlay;
    const Device *device = overlay->device;
    VkRenderPassBeginInfo pass = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass = overlay->pipeline->pass,
        .framebuffer = overlay->images[image].framebuffer,
        .renderArea = area,
    };
    if (!begin_reusable(device, sheet->drawing)) {
        return false;
    }

    device->next.CmdBeginRenderPass(sheet->drawing, &pass, VK_SUBPASS_CONTENTS_INLINE);
    record_layers(overlay, sheet, area);
    device->next.CmdEndRenderPass(sheet->drawing);
    if (overlay->keepsake.pixels.handle) {
        keepsake_record_taking(&overlay->keepsake, device, sheet->drawing, swapchain->images[image],
                               area);
    }
    return device->next.EndCommandBuffer(sheet->drawing) == VK_SUCCESS;
}

static bool record_pasting(const Swapchain *swapchain, Sheet *sheet, uint32_t image,
                           VkRect2D area) {
    const Overlay *overlay = swapchain->overlay;
    const Device *device = overlay->device;
    if (!begin_reusable(device, sheet->pasting)) {
        return false;
    }

    keepsake_record_pasting(&overlay->keepsake, device, sheet->pasting, swapchain->images[image],
                            area);
    return device->next.EndCommandBuffer(sheet->pasting) == VK_SUCCESS;
}

static bool ensure_recorded(const Swapchain *swapchain, Sheet *sheet, uint32_t image,
                            VkRect2D area) {
    bool is_recorded = memcmp(&area, &sheet->area, sizeof area) == 0 ||
                       (record_drawing(swapchain, sheet, image, area) &&
                        (!swapchain->overlay->keepsake.pixels.handle ||
                         record_pasting(swapchain, sheet, image, area)));
    sheet->area = is_recorded ? area : (VkRect2D){0};
    return is_recorded;
}

static void draw_in_image(Queue *queue, Swapchain *swapchain, uint32_t image, uint32_t version,
                          VkPresentInfoKHR *info) {
    HudBoard *board = hud_board();
    Overlay *overlay = overlay_for(queue, swapchain, board);
    Sheet *sheet = overlay ? overlay_take_sheet(overlay, swapchain, image) : NULL;
    if (!sheet) {
        return;
    }

    const VkSemaphore *drawn = &overlay->images[image].drawn;
    Keepsake *keepsake = &overlay->keepsake;
    if (keepsake->version == version) {
        sheet->is_pending = ensure_recorded(swapchain, sheet, image, keepsake->area) &&
                            submit_before_present(queue, sheet->pasting, sheet->fence, drawn, info);
        return;
    }

    if (sheet->version != version) {
        fill(overlay, sheet, board);
    }
    VkRect2D area = area_of(board, &sheet->panel, swapchain->shape.extent);
    sheet->is_pending = sheet->panel.quad_counts[HUD_PLAIN] &&
                        ensure_recorded(swapchain, sheet, image, area) &&
                        submit_before_present(queue, sheet->drawing, sheet->fence, drawn, info);
    if (sheet->is_pending && keepsake->pixels.handle) {
        keepsake->version = sheet->version;
        keepsake->area = area;
    }
}

// The API that a device runs inside draws the HUD itself.
void draw_vulkan_hud(Arena *arena, Queue *queue, VkPresentInfoKHR *info) {
    uint32_t version = queue->device->parent ? 0 : hud_shown_version();
    if (!version) {
        return;
    }

    int64_t start = clock_now();
    for (uint32_t index = 0; index < info->swapchainCount; index++) {
        Swapchain *swapchain = swapchain_of(queue->device, info->pSwapchains[index]);
        if (swapchain && info->pImageIndices[index] < swapchain->image_count) {
            draw_in_image(queue, swapchain, info->pImageIndices[index], version, info);
        }
    }

    // More has changed than the program says.
    chain_remove(arena, info, VK_STRUCTURE_TYPE_PRESENT_REGIONS_KHR);
    add_overhead(OVERHEAD_PROGRAM_TIME, clock_now() - start);
}
