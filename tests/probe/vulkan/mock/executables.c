// VK_KHR_pipeline_executable_properties: an executable for each stage, each with 128 registers.
#include "mock.h"

#include <stdio.h>
#include <string.h>

bool executables_are_enabled;

static const char assembly[] = "start:\n\tload r0\n\tbranch done\ndone:\n\tend\n";

static bool speaks_as_nvidia(void) {
    return setting("MOCK_EXECUTABLES", 0) == 1;
}

// An H100's units, and those of a Radeon RX 6800.
void describe_compute_units(VkPhysicalDeviceProperties2 *properties) {
    for (VkBaseOutStructure *link = properties->pNext; link; link = link->pNext) {
        if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SM_BUILTINS_PROPERTIES_NV) {
            VkPhysicalDeviceShaderSMBuiltinsPropertiesNV *units = (void *)link;
            units->shaderSMCount = 132;
            units->shaderWarpsPerSM = 64;
        } else if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CORE_PROPERTIES_AMD) {
            VkPhysicalDeviceShaderCorePropertiesAMD *core = (void *)link;
            core->shaderEngineCount = 3;
            core->shaderArraysPerEngineCount = 2;
            core->computeUnitsPerShaderArray = 10;
            core->simdPerComputeUnit = 2;
            core->wavefrontsPerSimd = 16;
            core->wavefrontSize = 64;
            core->vgprsPerSimd = 512;
            core->vgprAllocationGranularity = 8;
        }
    }
}

static VkResult list_executables(UNUSED Object *device, const VkPipelineInfoKHR *info,
                                 uint32_t *count, VkPipelineExecutablePropertiesKHR *list) {
    if (!executables_are_enabled) {
        violation("executables asked for without their feature");
    }

    *count = 0;
    for (VkFlags stages = OBJECT(info->pipeline)->stages; stages; stages &= stages - 1, ++*count) {
        if (list) {
            list[*count].stages = stages & -stages;
            list[*count].subgroupSize = speaks_as_nvidia() ? 32 : 64;
            snprintf(list[*count].name, sizeof list->name, "Part %u", *count);
        }
    }
    return VK_SUCCESS;
}

static void require_flag(const VkPipelineExecutableInfoKHR *info, VkFlags flag) {
    if (!(OBJECT(info->pipeline)->flags & flag)) {
        violation("an executable's details asked for without their flag");
    }
}

static VkResult list_statistics(UNUSED Object *device, const VkPipelineExecutableInfoKHR *info,
                                uint32_t *count, VkPipelineExecutableStatisticKHR *list) {
    VkPipelineExecutableStatisticKHR all[] = {
        {.format = VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR, .value.u64 = 128},
        {.format = VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_INT64_KHR, .value.i64 = 0},
        {.name = "Spills", .format = VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_BOOL32_KHR},
        {.name = "Cycles",
         .format = VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_FLOAT64_KHR,
         .value.f64 = 2.5},
    };
    snprintf(all[0].name, sizeof all->name, speaks_as_nvidia() ? "Register Count" : "VGPRs");
    snprintf(all[1].name, sizeof all->name, speaks_as_nvidia() ? "Shared Memory Size" : "LDS size");

    require_flag(info, VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR);
    *count = COUNT_OF(all);
    if (list) {
        memcpy(list, all, sizeof all);
    }
    return VK_SUCCESS;
}

// The second is not text.
static VkResult list_representations(UNUSED Object *device, const VkPipelineExecutableInfoKHR *info,
                                     uint32_t *count,
                                     VkPipelineExecutableInternalRepresentationKHR *list) {
    require_flag(info, VK_PIPELINE_CREATE_CAPTURE_INTERNAL_REPRESENTATIONS_BIT_KHR);
    *count = 2;
    for (uint32_t index = 0; list && index < *count; index++) {
        snprintf(list[index].name, sizeof list->name, index ? "Binary" : "Assembly");
        list[index].isText = index == 0;
        list[index].dataSize = sizeof assembly;
        if (list[index].pData) {
            memcpy(list[index].pData, assembly, sizeof assembly);
        }
    }
    return VK_SUCCESS;
}

const EntryPoint executable_entries[] = {
    ENTRY(GetPipelineExecutablePropertiesKHR, list_executables),
    ENTRY(GetPipelineExecutableStatisticsKHR, list_statistics),
    ENTRY(GetPipelineExecutableInternalRepresentationsKHR, list_representations),
    {0},
};
