#include "probe/vulkan/compute_unit.h"

#include "probe/core/stream.h"

static void ask_physical_device(const Device *device, void *structure) {
    VkPhysicalDeviceProperties2 properties = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = structure};
    device->instance->next.GetPhysicalDeviceProperties2(device->physical, &properties);
}

// The register file is alike in every GPU that has this extension.
static ComputeUnitRow nvidia_unit(const Device *device) {
    VkPhysicalDeviceShaderSMBuiltinsPropertiesNV unit = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SM_BUILTINS_PROPERTIES_NV};
    ask_physical_device(device, &unit);
    return (ComputeUnitRow){
        .count = unit.shaderSMCount,
        .wave_size = 32,
        .waves = unit.shaderWarpsPerSM,
        .partitions = 4,
        .registers = 64 << 10,
        .register_step = 256,
    };
}

// AMD counts a register once for all the lanes of a wave.
static ComputeUnitRow amd_unit(const Device *device) {
    VkPhysicalDeviceShaderCorePropertiesAMD core = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CORE_PROPERTIES_AMD};
    ask_physical_device(device, &core);
    return (ComputeUnitRow){
        .count = (int64_t)core.shaderEngineCount * core.shaderArraysPerEngineCount *
                 core.computeUnitsPerShaderArray,
        .wave_size = core.wavefrontSize,
        .waves = (int64_t)core.wavefrontsPerSimd * core.simdPerComputeUnit,
        .partitions = core.simdPerComputeUnit,
        .registers = (int64_t)core.vgprsPerSimd * core.simdPerComputeUnit * core.wavefrontSize,
        .register_step = (int64_t)core.vgprAllocationGranularity * core.wavefrontSize,
        .shared_bytes = 64 << 10,
    };
}

void publish_compute_unit(const Device *device) {
    UnitVendor vendor = device->abilities.unit_vendor;
    if (vendor != UNITS_UNKNOWN && device->instance->next.GetPhysicalDeviceProperties2) {
        ComputeUnitRow unit = vendor == UNITS_OF_NVIDIA ? nvidia_unit(device) : amd_unit(device);
        unit.device = device->id;
        publish(&unit);
    }
}
