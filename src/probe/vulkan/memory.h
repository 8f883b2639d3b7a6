// VkDeviceMemory, what is bound to it, and the heaps' budgets. Safe from any thread.
#pragma once

#include "probe/vulkan/device.h"

// Returns the binding's id; 0, and nothing published, if either side is unknown.
Id publish_binding(Id resource, Id allocation, VkDeviceSize offset, VkDeviceSize size);

// Memory that the driver holds for a resource out of our sight. Returns the allocation's id.
Id publish_hidden_memory(const Device *device, Id resource, VkDeviceSize size);

// The id of a VkBuffer or else a VkDeviceMemory of any device, or 0.
Id vulkan_memory_object(uint64_t handle);

// For the worker. Publishes the budgets that have changed, a few times a second.
void budgets_poll(Device *device);
