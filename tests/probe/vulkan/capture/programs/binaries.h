// Pipelines made from binaries that an earlier run stored. Without VK_KHR_pipeline_binary in the
// headers, no driver is taken to have it.
#pragma once

#include "easel.h"

extern const GpuOptions binary_options;

// From the file of that name, which is first written if there is none.
VkPipeline pipeline_from_binaries(const Gpu *gpu, const char *file_name,
                                  const VkGraphicsPipelineCreateInfo *info);
