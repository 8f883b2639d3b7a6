// Compiles only if the probe's declarations agree with a toolkit's. test_toolkit.py names the
// newest version of each record in KERNEL, COPY, PEER_COPY, SET and MEMORY.
#include "cupti/abi.h"
#include "cupti/sampling_abi.h"
#include "probe/cuda/nvtx_abi.h"

#ifdef KERNEL
#include <cupti.h>
#include <cupti_pcsampling.h>
#include <nvtx3/nvToolsExt.h>

#define EQUAL(ours, theirs) _Static_assert((long)(ours) == (long)(theirs), #ours)
#define SIZE_OF(Type, member) sizeof(((Type *)0)->member)
#define SAME(Ours, ours, Theirs, theirs)                   \
    EQUAL(offsetof(Ours, ours), offsetof(Theirs, theirs)); \
    EQUAL(SIZE_OF(Ours, ours), SIZE_OF(Theirs, theirs))

EQUAL(RESULT_OUT_OF_MEMORY, CUDA_ERROR_OUT_OF_MEMORY);
EQUAL(RESULT_OTHER_SUBSCRIBER, CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED);
EQUAL(FLUSH_FORCED, CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
EQUAL(DOMAIN_DRIVER, CUPTI_CB_DOMAIN_DRIVER_API);
EQUAL(DOMAIN_RUNTIME, CUPTI_CB_DOMAIN_RUNTIME_API);
EQUAL(DOMAIN_RESOURCE, CUPTI_CB_DOMAIN_RESOURCE);
EQUAL(SITE_ENTER, CUPTI_API_ENTER);
EQUAL(RESOURCE_CONTEXT_ENDING, CUPTI_CBID_RESOURCE_CONTEXT_DESTROY_STARTING);
EQUAL(ACTIVITY_COPY, CUPTI_ACTIVITY_KIND_MEMCPY);
EQUAL(ACTIVITY_SET, CUPTI_ACTIVITY_KIND_MEMSET);
EQUAL(ACTIVITY_KERNEL, CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL);
EQUAL(ACTIVITY_PEER_COPY, CUPTI_ACTIVITY_KIND_MEMCPY2);
EQUAL(ACTIVITY_MEMORY, CUPTI_ACTIVITY_KIND_MEMORY2);
EQUAL(POOL_LOCAL, CUPTI_ACTIVITY_MEMORY_POOL_TYPE_LOCAL);
EQUAL(LOCATION_DEVICE, CU_MEM_LOCATION_TYPE_DEVICE);
EQUAL(ARRAY_LAYERED, CUDA_ARRAY3D_LAYERED);
EQUAL(ARRAY_CUBE, CUDA_ARRAY3D_CUBEMAP);
EQUAL(ARRAY_SPARSE, CUDA_ARRAY3D_SPARSE);
EQUAL(ARRAY_MAPPED_LATER, CUDA_ARRAY3D_DEFERRED_MAPPING);

SAME(ApiCall, site, CUpti_CallbackData, callbackSite);
SAME(ApiCall, function, CUpti_CallbackData, functionName);
SAME(ApiCall, parameters, CUpti_CallbackData, functionParams);
SAME(ApiCall, result, CUpti_CallbackData, functionReturnValue);
SAME(ApiCall, context, CUpti_CallbackData, context);
SAME(ApiCall, correlation, CUpti_CallbackData, correlationId);
SAME(ResourceChange, context, CUpti_ResourceData, context);

#define SAME_PLACE(Ours, Theirs)                  \
    SAME(Ours, place.device, Theirs, deviceId);   \
    SAME(Ours, place.context, Theirs, contextId); \
    SAME(Ours, place.stream, Theirs, streamId)

#define SAME_WORK(Ours, Theirs)       \
    SAME(Ours, start, Theirs, start); \
    SAME(Ours, end, Theirs, end);     \
    SAME_PLACE(Ours, Theirs)

SAME_WORK(KernelRecord, KERNEL);
SAME(KernelRecord, registers, KERNEL, registersPerThread);
SAME(KernelRecord, grid[0], KERNEL, gridX);
SAME(KernelRecord, grid[2], KERNEL, gridZ);
SAME(KernelRecord, block[0], KERNEL, blockX);
SAME(KernelRecord, block[2], KERNEL, blockZ);
SAME(KernelRecord, static_shared, KERNEL, staticSharedMemory);
SAME(KernelRecord, dynamic_shared, KERNEL, dynamicSharedMemory);
SAME(KernelRecord, local_per_thread, KERNEL, localMemoryPerThread);
SAME(KernelRecord, correlation, KERNEL, correlationId);
SAME(KernelRecord, name, KERNEL, name);
SAME(KernelRecord, has_carve_out, KERNEL, isSharedMemoryCarveoutRequested);
SAME(KernelRecord, carve_out_percent, KERNEL, sharedMemoryCarveoutRequested);

#define SAME_COPY(Theirs)                           \
    SAME_WORK(CopyRecord, Theirs);                  \
    SAME(CopyRecord, direction, Theirs, copyKind);  \
    SAME(CopyRecord, source_kind, Theirs, srcKind); \
    SAME(CopyRecord, target_kind, Theirs, dstKind); \
    SAME(CopyRecord, bytes, Theirs, bytes)

SAME_COPY(COPY);
SAME(CopyRecord, correlation, COPY, correlationId);
SAME_COPY(PEER_COPY);
SAME(PeerCopyRecord, correlation, PEER_COPY, correlationId);
SAME_WORK(CopyRecord, SET);
SAME(CopyRecord, bytes, SET, bytes);
SAME(CopyRecord, correlation, SET, correlationId);

SAME_PLACE(MemoryRecord, MEMORY);
SAME(MemoryRecord, time, MEMORY, timestamp);
SAME(MemoryRecord, pool_type, MEMORY, memoryPoolConfig.memoryPoolType);
SAME(MemoryRecord, pool_address, MEMORY, memoryPoolConfig.address);
SAME(MemoryRecord, pool_size, MEMORY, memoryPoolConfig.pool.size);

#define SAME_ALLOCATION(function, result)                         \
    SAME(AllocateParameters, address, function##_params, result); \
    SAME(AllocateParameters, size, function##_params, bytesize)

SAME_ALLOCATION(cuMemAlloc_v2, dptr);
SAME_ALLOCATION(cuMemAllocAsync, dptr);
SAME_ALLOCATION(cuMemAllocFromPoolAsync, dptr);
SAME_ALLOCATION(cuMemAllocManaged, dptr);
SAME_ALLOCATION(cuMemAllocHost_v2, pp);
SAME_ALLOCATION(cuMemHostAlloc, pp);
SAME(PitchParameters, pitch, cuMemAllocPitch_v2_params, pPitch);
SAME(PitchParameters, width, cuMemAllocPitch_v2_params, WidthInBytes);
SAME(PitchParameters, height, cuMemAllocPitch_v2_params, Height);
SAME(FreeParameters, address, cuMemFree_v2_params, dptr);
SAME(FreeParameters, address, cuMemFreeAsync_params, dptr);
SAME(FreeParameters, address, cuMemFreeHost_params, p);
SAME(FreeParameters, address, cuMemRelease_params, handle);
SAME(FreeParameters, address, cuArrayDestroy_params, hArray);

SAME(CreateParameters, size, cuMemCreate_params, size);
SAME(CreateParameters, properties, cuMemCreate_params, prop);
SAME(PhysicalProperties, location, CUmemAllocationProp, location.type);
SAME(MapParameters, size, cuMemMap_params, size);
SAME(MapParameters, handle, cuMemMap_params, handle);
SAME(UnmapParameters, size, cuMemUnmap_params, size);

SAME(ArrayParameters, shape, cuArrayCreate_v2_params, pAllocateArray);
SAME(ArrayParameters, shape, cuArray3DCreate_v2_params, pAllocateArray);
SAME(ArrayParameters, levels, cuMipmappedArrayCreate_params, numMipmapLevels);
SAME(FlatShape, format, CUDA_ARRAY_DESCRIPTOR, Format);
SAME(FlatShape, channels, CUDA_ARRAY_DESCRIPTOR, NumChannels);
SAME(ArrayShape, depth, CUDA_ARRAY3D_DESCRIPTOR, Depth);
SAME(ArrayShape, format, CUDA_ARRAY3D_DESCRIPTOR, Format);
SAME(ArrayShape, channels, CUDA_ARRAY3D_DESCRIPTOR, NumChannels);
SAME(ArrayShape, flags, CUDA_ARRAY3D_DESCRIPTOR, Flags);

SAME(LoadParameters, module, cuModuleLoadDataEx_params, module);
SAME(LoadParameters, module, cuLibraryLoadData_params, library);
SAME(LookUpParameters, module, cuModuleGetFunction_params, hmod);
SAME(LookUpParameters, name, cuModuleGetFunction_params, name);
SAME(LookUpParameters, module, cuLibraryGetKernel_params, library);
SAME(LookUpParameters, name, cuLibraryGetKernel_params, name);

EQUAL(ATTRIBUTE_WARP_SIZE, CU_DEVICE_ATTRIBUTE_WARP_SIZE);
EQUAL(ATTRIBUTE_UNITS, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
EQUAL(ATTRIBUTE_UNIT_THREADS, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR);
EQUAL(ATTRIBUTE_MAJOR, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
EQUAL(ATTRIBUTE_MINOR, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
EQUAL(ATTRIBUTE_UNIT_SHARED, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR);
EQUAL(ATTRIBUTE_UNIT_REGISTERS, CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR);
EQUAL(ATTRIBUTE_UNIT_BLOCKS, CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR);
EQUAL(ATTRIBUTE_SHARED_RESERVED, CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK);

EQUAL(ACTIVITY_SERIAL_KERNEL, CUPTI_ACTIVITY_KIND_KERNEL);
EQUAL(RESULT_BUFFER_FULL, CUPTI_ERROR_OUT_OF_MEMORY);
EQUAL(RESULT_NOT_PERMITTED, CUPTI_ERROR_INSUFFICIENT_PRIVILEGES);
EQUAL(RESOURCE_MODULE_LOADED, CUPTI_CBID_RESOURCE_MODULE_LOADED);
EQUAL(RESOURCE_MODULE_UNLOADING, CUPTI_CBID_RESOURCE_MODULE_UNLOAD_STARTING);
EQUAL(STALL_NAME_SIZE, CUPTI_STALL_REASON_STRING_SIZE);
EQUAL(SETTING_STALL_REASONS, CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_STALL_REASON);
EQUAL(SETTING_SCRATCH_SIZE, CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_SCRATCH_BUFFER_SIZE);
EQUAL(SETTING_START_AND_STOP, CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_ENABLE_START_STOP_CONTROL);
EQUAL(SETTING_BUFFER, CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_SAMPLING_DATA_BUFFER);

#define AT(Ours, ours, Theirs, theirs) EQUAL(offsetof(Ours, ours), offsetof(Theirs, theirs))
#define ALIKE(Ours, ours, Theirs, theirs) \
    AT(Ours, ours, Theirs, theirs);       \
    EQUAL(sizeof(Ours), sizeof(Theirs))

AT(ModuleChange, module, CUpti_ResourceData, resourceDescriptor);
ALIKE(LoadedModule, cubin, CUpti_ModuleResourceData, pCubin);
ALIKE(StallCount, samples, CUpti_PCSamplingStallReason, samples);
ALIKE(SamplingSetting, reasons.indices, CUpti_PCSamplingConfigurationInfo,
      attributeData.stallReasonData.pStallReasonIndex);
ALIKE(OfContext, context, CUpti_PCSamplingEnableParams, ctx);
ALIKE(SettingsParameters, count, CUpti_PCSamplingConfigurationInfoParams, numAttributes);
ALIKE(DataParameters, buffer, CUpti_PCSamplingGetDataParams, pcSamplingData);
ALIKE(ReasonCountParameters, count, CUpti_PCSamplingGetNumStallReasonsParams, numStallReasons);
ALIKE(ReasonsParameters, names, CUpti_PCSamplingGetStallReasonsParams, stallReasons);
ALIKE(ChecksumParameters, cubin, CUpti_GetCubinCrcParams, cubin);
ALIKE(SourceParameters, file, CUpti_GetSassToSourceCorrelationParams, fileName);
AT(SourceParameters, function, CUpti_GetSassToSourceCorrelationParams, functionName);
AT(SourceParameters, line, CUpti_GetSassToSourceCorrelationParams, lineNumber);
AT(SourceParameters, offset, CUpti_GetSassToSourceCorrelationParams, pcOffset);
#if CUPTI_API_VERSION >= 22
ALIKE(SampledPlace, stalls, CUpti_PCSamplingPCData, stallReason);
AT(SampledPlace, module, CUpti_PCSamplingPCData, cubinCrc);
AT(SampledPlace, offset, CUpti_PCSamplingPCData, pcOffset);
AT(SampledPlace, function, CUpti_PCSamplingPCData, functionName);
ALIKE(SampleBuffer, places, CUpti_PCSamplingData, pPcData);
AT(SampleBuffer, dropped, CUpti_PCSamplingData, droppedSamples);
AT(SampleBuffer, count, CUpti_PCSamplingData, totalNumPcs);
AT(SampleBuffer, remaining, CUpti_PCSamplingData, remainingNumPcs);
#endif

SAME(NvtxModules, get_table, NvtxExportTableCallbacks, GetModuleFunctionTable);
SAME(NvtxAttributes, size, nvtxEventAttributes_t, size);
SAME(NvtxAttributes, message_type, nvtxEventAttributes_t, messageType);
SAME(NvtxAttributes, message, nvtxEventAttributes_t, message);
#endif
