// The names that the program gives its objects, through either extension.
#include "probe/core/facts.h"
#include "probe/core/intern.h"
#include "probe/vulkan/hooks.h"
#include "probe/vulkan/image.h"
#include "probe/vulkan/pipeline.h"
#include "probe/vulkan/queue.h"
#include "probe/vulkan/render_pass.h"
#include "probe/vulkan/resource.h"

static Id id_of(Device *device, VkObjectType type, uint64_t handle) {
    switch (type) {
    case VK_OBJECT_TYPE_DEVICE_MEMORY:
        return object_id(device, OBJECT_MEMORY, handle);
    case VK_OBJECT_TYPE_BUFFER:
        return object_id(device, OBJECT_BUFFER, handle);
    case VK_OBJECT_TYPE_ACCELERATION_STRUCTURE_KHR:
        return object_id(device, OBJECT_ACCELERATION_STRUCTURE, handle);
    case VK_OBJECT_TYPE_COMMAND_POOL:
        return object_id(device, OBJECT_COMMAND_POOL, handle);
    case VK_OBJECT_TYPE_DESCRIPTOR_POOL:
        return object_id(device, OBJECT_DESCRIPTOR_POOL, handle);
    case VK_OBJECT_TYPE_QUERY_POOL:
        return object_id(device, OBJECT_QUERY_POOL, handle);
    case VK_OBJECT_TYPE_IMAGE:
        return image_id(device, (VkImage)handle);
#ifdef VK_EXT_shader_object
    case VK_OBJECT_TYPE_SHADER_EXT:
#endif
    case VK_OBJECT_TYPE_PIPELINE:
        return pipeline_id(device, handle);
    default:
        return 0;
    }
}

static void name_object(Device *device, VkObjectType type, uint64_t handle, const char *text) {
    switch (type) {
    case VK_OBJECT_TYPE_QUEUE: {
        const Queue *queue = queue_of((VkQueue)(uintptr_t)handle);
        if (queue) {
            publish_name(queue->id, text && *text ? intern_text(text) : queue->plain_name);
        }
        break;
    }
    case VK_OBJECT_TYPE_COMMAND_BUFFER: {
        CommandBuffer *buffer = handles_get_object(&command_buffers, handle);
        if (buffer) {
            buffer->name = intern_text(text);
        }
        break;
    }
    case VK_OBJECT_TYPE_RENDER_PASS: {
        RenderPass *pass = handles_get_object(&device->render_passes, handle);
        if (pass) {
            pass->name = intern_text(text);
        }
        break;
    }
    case VK_OBJECT_TYPE_FRAMEBUFFER: {
        Framebuffer *framebuffer = handles_get_object(&device->framebuffers, handle);
        if (framebuffer) {
            framebuffer->name = intern_text(text);
        }
        break;
    }
    default: {
        Id id = id_of(device, type, handle);
        publish_name(id, id ? intern_text(text) : 0);
    }
    }
}

static VKAPI_ATTR VkResult VKAPI_CALL set_name(VkDevice handle,
                                               const VkDebugUtilsObjectNameInfoEXT *info) {
    Device *device = device_of(handle);
    name_object(device, info->objectType, info->objectHandle, info->pObjectName);

    PFN_vkSetDebugUtilsObjectNameEXT next = device->next.SetDebugUtilsObjectNameEXT;
    return next ? next(handle, info) : VK_SUCCESS;
}

// The two enums of object types agree on all that we keep names of.
static VKAPI_ATTR VkResult VKAPI_CALL set_marker_name(VkDevice handle,
                                                      const VkDebugMarkerObjectNameInfoEXT *info) {
    Device *device = device_of(handle);
    name_object(device, (VkObjectType)info->objectType, info->object, info->pObjectName);

    PFN_vkDebugMarkerSetObjectNameEXT next = device->next.DebugMarkerSetObjectNameEXT;
    return next ? next(handle, info) : VK_SUCCESS;
}

// Tags mean nothing to us, but the extension that we offer must have the command.
static VKAPI_ATTR VkResult VKAPI_CALL set_marker_tag(VkDevice handle,
                                                     const VkDebugMarkerObjectTagInfoEXT *info) {
    PFN_vkDebugMarkerSetObjectTagEXT next = device_of(handle)->next.DebugMarkerSetObjectTagEXT;
    return next ? next(handle, info) : VK_SUCCESS;
}

const Hook name_hooks[] = {
    HOOK(SetDebugUtilsObjectNameEXT, set_name),
    HOOK(DebugMarkerSetObjectNameEXT, set_marker_name),
    HOOK(DebugMarkerSetObjectTagEXT, set_marker_tag),
    {0},
};
