#include "probe/vulkan/shader.h"

#include "base/hash.h"
#include "probe/core/code.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"
#include "probe/vulkan/capture/twin.h"
#include "probe/vulkan/chain.h"
#include "probe/vulkan/hooks.h"

#include <stdio.h>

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
        shader.code = intern_code(inline_module->pCode, inline_module->codeSize);
    }
    return shader;
}

StageName shader_stage_name(VkShaderStageFlagBits stage) {
    StageName name;
    snprintf(name.text, sizeof name.text, "%s", enum_name(vk_shader_stage_flag_bits_names, stage));
    for (char *next = name.text; *next; next++) {
        *next = (char)(*next >= 'A' && *next <= 'Z' ? *next - 'A' + 'a' : *next);
    }

    char *last_word = strrchr(name.text, '_');
    if (last_word && (strcmp(last_word, "_khr") == 0 || strcmp(last_word, "_ext") == 0)) {
        *last_word = '\0';
    }
    return name;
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

// Each as an unsigned number, since only the shader knows its type.
static uint64_t intern_constants(const VkSpecializationInfo *constants) {
    uint64_t hash = add_constants(0, constants);
    if (!hash || is_interned(hash)) {
        return hash;
    }

    for (uint32_t index = 0; index < constants->mapEntryCount; index++) {
        const VkSpecializationMapEntry *entry = &constants->pMapEntries[index];
        uint64_t value = 0;
        if (entry->size <= sizeof value && entry->offset + entry->size <= constants->dataSize) {
            memcpy(&value, (const char *)constants->pData + entry->offset, entry->size);
            publish(&(StateRow){hash, intern_number(entry->constantID),
                                intern_format("%ju", (uintmax_t)value)});
        }
    }
    mark_interned(hash);
    return hash;
}

void shader_add_to(PipelineRow *pipeline, const Shader *shader) {
    const char *entry = shader->entry ? shader->entry : "";
    uint64_t hash = hash_add_number(shader->code, shader->stage);
    hash = add_constants(hash_add(hash, entry, strlen(entry)), shader->specialization);
    pipeline->hash = hash_add_number(pipeline->hash, hash);

    publish(&(ShaderRow){
        .pipeline = pipeline->id,
        .stage = intern_text(shader_stage_name(shader->stage).text),
        .entry = intern_text(entry),
        .hash = shader->code,
        .constants = intern_constants(shader->specialization),
    });
}

VkShaderModule own_shader_module(const Device *device, const void *code, size_t size) {
    VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = size, .pCode = code};
    VkShaderModule module;
    VkResult result = device->next.CreateShaderModule(device->handle, &info, NULL, &module);
    return result == VK_SUCCESS ? module : VK_NULL_HANDLE;
}

static VKAPI_ATTR VkResult VKAPI_CALL create_module(VkDevice handle,
                                                    const VkShaderModuleCreateInfo *info,
                                                    const VkAllocationCallbacks *allocator,
                                                    VkShaderModule *module) {
    Device *device = device_of(handle);
    VkResult result = device->next.CreateShaderModule(handle, info, allocator, module);
    if (result == VK_SUCCESS) {
        handles_put(&device->shader_modules, KEY(*module),
                    intern_code(info->pCode, info->codeSize));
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
