// The other half of features.h: the usage that capture adds to the program's resources. It is fixed
// when a resource is made, which is why captures must be asked for at launch.
#pragma once

#include "probe/vulkan/device.h"

// Wherever the program put it: the create info, or a structure in its chain.
uint64_t buffer_usage(const VkBufferCreateInfo *info);

// Each takes our shallow copy of a create info.
void patch_buffer(Arena *arena, const Device *device, VkBufferCreateInfo *info);
void patch_image(const Device *device, VkImageCreateInfo *info);
void patch_swapchain(const Device *device, VkSwapchainCreateInfoKHR *info);
void patch_framebuffer(Arena *arena, const Device *device, VkFramebufferCreateInfo *info);
void patch_view(Arena *arena, const Device *device, VkImageUsageFlags of_image,
                VkImageViewCreateInfo *info);

// Whether the HUD is to be copied between the images of a swapchain with that patched usage.
bool keeps_hud_pixels(const Device *device, VkImageUsageFlags usage);
