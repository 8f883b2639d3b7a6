// Compiles only if our declarations of NVML and of PM sampling agree with the toolkit's headers.
#if __has_include(<cupti_pmsampling.h>) && __has_include(<nvml.h>)

#include "counters/cupti/abi.h"
#include "counters/sources/nvml_abi.h"

#include <cupti_pmsampling.h>
#include <cupti_profiler_host.h>
#include <cupti_profiler_target.h>
#include <cupti_target.h>
#include <nvml.h>

#define SAME(ours, theirs) _Static_assert((long long)(ours) == (long long)(theirs), #ours)
#define AT(Ours, member, Theirs, theirs) SAME(offsetof(Ours, member), offsetof(Theirs, theirs))

// Members are in the same order, so it is enough that the last ones lie alike.
#define ENDS(function, member, Theirs, theirs)                          \
    AT(function##_Parameters, member, CUpti_##Theirs##_Params, theirs); \
    SAME(function##_SIZE, CUPTI_PROFILER_STRUCT_SIZE(CUpti_##Theirs##_Params, theirs))

ENDS(cuptiProfilerInitialize, head.reserved, Profiler_Initialize, pPriv);
ENDS(cuptiDeviceGetChipName, chip, Device_GetChipName, pChipName);
ENDS(cuptiProfilerHostInitialize, host, Profiler_Host_Initialize, pHostObject);
ENDS(cuptiProfilerHostDeinitialize, host, Profiler_Host_Deinitialize, pHostObject);
ENDS(cuptiProfilerHostConfigAddMetrics, metrics.count, Profiler_Host_ConfigAddMetrics, numMetrics);
ENDS(cuptiProfilerHostGetConfigImageSize, size, Profiler_Host_GetConfigImageSize, configImageSize);
ENDS(cuptiProfilerHostGetConfigImage, image.bytes, Profiler_Host_GetConfigImage, pConfigImage);
ENDS(cuptiProfilerHostGetNumOfPasses, passes, Profiler_Host_GetNumOfPasses, numOfPasses);
ENDS(cuptiProfilerHostEvaluateToGpuValues, values, Profiler_Host_EvaluateToGpuValues,
     pMetricValues);
ENDS(cuptiPmSamplingGetCounterAvailability, image.bytes, PmSampling_GetCounterAvailability,
     pCounterAvailabilityImage);
ENDS(cuptiPmSamplingEnable, sampler, PmSampling_Enable, pPmSamplingObject);
ENDS(cuptiPmSamplingSetConfig, trigger, PmSampling_SetConfig, triggerMode);
ENDS(cuptiPmSamplingGetCounterDataSize, size, PmSampling_GetCounterDataSize, counterDataSize);
ENDS(cuptiPmSamplingCounterDataImageInitialize, image.bytes, PmSampling_CounterDataImage_Initialize,
     pCounterData);
ENDS(cuptiPmSamplingStart, sampler, PmSampling_Start, pPmSamplingObject);
ENDS(cuptiPmSamplingDecodeData, overflow, PmSampling_DecodeData, overflow);
ENDS(cuptiPmSamplingGetCounterDataInfo, completed, PmSampling_GetCounterDataInfo,
     numCompletedSamples);
ENDS(cuptiPmSamplingCounterDataGetSampleInfo, end, PmSampling_CounterData_GetSampleInfo,
     endTimestamp);
ENDS(cuptiPmSamplingStop, sampler, PmSampling_Stop, pPmSamplingObject);
ENDS(cuptiPmSamplingDisable, sampler, PmSampling_Disable, pPmSamplingObject);

SAME(PM_PROFILER_TYPE, CUPTI_PROFILER_TYPE_PM_SAMPLING);
SAME(PM_TRIGGER_BY_CYCLES, CUPTI_PM_SAMPLING_TRIGGER_MODE_GPU_SYSCLK_INTERVAL);
SAME(PM_TRIGGER_BY_TIME, CUPTI_PM_SAMPLING_TRIGGER_MODE_GPU_TIME_INTERVAL);
SAME(PM_IMAGE_IS_FULL, CUPTI_PM_SAMPLING_DECODE_STOP_REASON_COUNTER_DATA_FULL);
SAME(PM_HARDWARE_BUSY, CUPTI_ERROR_HARDWARE_BUSY);
SAME(PM_NO_PRIVILEGE, CUPTI_ERROR_INSUFFICIENT_PRIVILEGES);
SAME(PM_NO_PRIVILEGE_IN_GUEST, CUPTI_ERROR_VIRTUALIZED_DEVICE_INSUFFICIENT_PRIVILEGES);

AT(ManagedLoad, memory, nvmlUtilization_t, memory);
AT(ManagedMemory, used, nvmlMemory_v2_t, used);
SAME(MANAGED_MEMORY_VERSION, nvmlMemory_v2);
SAME(MANAGED_NO_PERMISSION, NVML_ERROR_NO_PERMISSION);
SAME(MANAGED_DIE_SENSOR, NVML_TEMPERATURE_GPU);
SAME(MANAGED_CORE_CLOCK, NVML_CLOCK_GRAPHICS);
SAME(MANAGED_MEMORY_CLOCK, NVML_CLOCK_MEM);
SAME(MANAGED_THROTTLING, nvmlClocksThrottleReasonSwPowerCap | nvmlClocksThrottleReasonHwSlowdown |
                             nvmlClocksThrottleReasonSwThermalSlowdown |
                             nvmlClocksThrottleReasonHwThermalSlowdown |
                             nvmlClocksThrottleReasonHwPowerBrakeSlowdown);

#endif
