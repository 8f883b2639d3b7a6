// Publishes what an instance and a device are.
#pragma once

#include "probe/vulkan/device.h"

#include <vulkan/vk_layer.h>

// The application's names and the active layers. `beneath` is the chain after this layer.
void describe_instance(const VkInstanceCreateInfo *info, const VkLayerInstanceLink *beneath);

// The device's row, its properties, its heaps, and what it cannot give.
void describe_device(Device *device, const VkDeviceCreateInfo *info);
