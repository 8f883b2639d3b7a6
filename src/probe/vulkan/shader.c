#include "probe/vulkan/shader.h"

#include "base/hash.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"
#include "probe/vulkan/capture/twin.h"
#include "probe/vulkan/chain.h"
#include "probe/vulkan/hooks.h"

uint64_t shader_intern(const void *code, size_t size) {
    uint64_t hash = hash_bytes(code, size);
    if (stream_control()->deepest_detail == DETAIL_DRAWS) {
        intern_blob(hash, code, size);
    }
    return hash;
}

Shader shader_of_stage(Device *device, const VkPipelineShaderStageCreateInfo *stage) {
    Shader shader = {
        .stage = stage->stage,
        .code = handles_get(&device->shader_modules, KEY(stage->module)),
        .entry = stage->pName,
        .specialization = stage->pSpecializationInfo,
    };

    const VkShaderModuleCreateInfo *inline_module =
        chain_find(stage, VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
    if (!stage->module && inline_module) {
        shader.code = shader_intern(inline_module->pCode, inline_module->codeSize);
    }
    return shader;
}

// CLOSEST_HIT_KHR is "closest_hit".
static Text stage_name(VkShaderStageFlagBits stage) {
    const char *name = enum_name(vk_shader_stage_flag_bits_names, stage);
    size_t length = strlen(name);
    if (length > 4 &&
        (strcmp(name + length - 4, "_KHR") == 0 || strcmp(name + length - 4, "_EXT") == 0)) {
        length -= 4;
    }

    char lower[64];
    length = length < sizeof lower ? length : sizeof lower;
    for (size_t index = 0; index < length; index++) {
        lower[index] = (char)(name[index] >= 'A' && name[index] <= 'Z' ? name[index] - 'A' + 'a'
                                                                       : name[index]);
    }
    return intern_text_sized(lower, length);
}

// By entry, since the data may have padding that nobody initialised.
static uint64_t add_constants(uint64_t hash, const VkSpecializationInfo *constants) {
    for (uint32_t index = 0; constants && index < constants->mapEntryCount; index++) {
        const VkSpecializationMapEntry *entry = &constants->pMapEntries[index];
        if (entry->offset + entry->size <= constants->dataSize) {
            hash = hash_add_number(hash, entry->constantID);
            hash = hash_add(hash, (const char *)constants->pData + entry->offset, entry->size);
        }
    }
    return hash;
}

void shader_add_to(PipelineRow *pipeline, const Shader *shader) {
    const char *entry = shader->entry ? shader->entry : "";
    uint64_t hash = hash_add_number(shader->code, shader->stage);
    hash = add_constants(hash_add(hash, entry, strlen(entry)), shader->specialization);
    pipeline->hash = hash_add_number(pipeline->hash, hash);

    publish(&(ShaderRow){
        .pipeline = pipeline->id,
        .stage = stage_name(shader->stage),
        .entry = intern_text(entry),
        .hash = shader->code,
    });
}

static VKAPI_ATTR VkResult VKAPI_CALL create_module(VkDevice handle,
                                                    const VkShaderModuleCreateInfo *info,
                                                    const VkAllocationCallbacks *allocator,
                                                    VkShaderModule *module) {
    Device *device = device_of(handle);
    VkResult result = device->next.CreateShaderModule(handle, info, allocator, module);
    if (result == VK_SUCCESS) {
        handles_put(&device->shader_modules, KEY(*module),
                    shader_intern(info->pCode, info->codeSize));
        twin_keep_code(device, *module, info);
    }
    return result;
}

static VKAPI_ATTR void VKAPI_CALL destroy_module(VkDevice handle, VkShaderModule module,
                                                 const VkAllocationCallbacks *allocator) {
    Device *device = device_of(handle);
    handles_take(&device->shader_modules, KEY(module));
    free(handles_take_object(&device->shader_code, KEY(module)));
    device->next.DestroyShaderModule(handle, module, allocator);
}

const Hook shader_hooks[] = {
    HOOK(CreateShaderModule, create_module),
    HOOK(DestroyShaderModule, destroy_module),
    {0},
};
