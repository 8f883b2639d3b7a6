// Device memory, buffers and images of our own, which the program's figures never count.
// Safe from any thread.
#pragma once

#include "probe/vulkan/registry.h"

typedef struct Device Device;

typedef struct {
    VkDeviceMemory handle;
    VkDeviceSize size;
    uint32_t heap;
} OwnMemory;

// Zero is none, which can be destroyed too.
typedef struct {
    VkBuffer handle;
    VkDeviceSize size;
    OwnMemory memory;
    void *mapped;
    VkDeviceAddress address;
} OwnBuffer;

typedef struct {
    VkImage handle;
    OwnMemory memory;
} OwnImage;

typedef enum {
    FOR_READBACK,        // mapped, and quick for the host to read
    FOR_SHADER_INPUT,    // mapped, with an address, and quick for the GPU to read
    FOR_SHADER_OUTPUT,   // with an address
    FOR_SHADER_READBACK, // mapped, with an address, and quick for the host to read
    FOR_DRAWING,         // mapped, for vertices, indirect draws and shaders to read
    FOR_BINDING_TABLES,  // mapped, with an address, for traces of rays to read
    BUFFER_PURPOSES
} BufferPurpose;

// Each can be copied to and from. On failure there is nothing to destroy.
bool own_buffer_create(Device *device, OwnBuffer *buffer, VkDeviceSize size, BufferPurpose purpose);
bool own_image_create(Device *device, OwnImage *image, VkFormat format, VkExtent2D size,
                      uint32_t layers);

void own_buffer_destroy(Device *device, OwnBuffer *buffer);
void own_image_destroy(Device *device, OwnImage *image);
