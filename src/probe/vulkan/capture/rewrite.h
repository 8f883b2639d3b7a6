// Rewrites the shaders of one twin. For one thread at a time.
#pragma once

#include "probe/vulkan/capture/twin.h"

typedef struct {
    Device *device;
    uint32_t kind; // CAPTURE_HEATMAP or CAPTURE_SHADERS
    Twins *twins;  // gains the plane and the gauges
    uint64_t pipeline_hash;
    bool is_late; // see TwinForms

    Arena arena;
    Array(VkShaderModule) modules;
    bool differs; // from the program's pipeline
} Draft;

// Whether this run binds twins of that kind.
bool needs_twin(const Device *device, uint32_t kind);

typedef struct {
    VkShaderStageFlagBits stage;
    const char *entry;
    const void *owner; // the create info, whose chain may ask for a subgroup size
    const void *code;  // NULL if the program did not give it
    size_t size;
} StageCode;

// Replaces the code with a rewritten one in the draft's arena. False if it stays as it is.
bool draft_rewrite_code(Draft *draft, StageCode *code);

// The same for a pipeline's stage, which must be our own copy.
void draft_rewrite_stage(Draft *draft, VkPipelineShaderStageCreateInfo *stage);

// Replaces the libraries with their twins, and takes on all else that those have.
void draft_link(Draft *draft, VkPipelineLibraryCreateInfoKHR *linked);

// NULL if memory ran out, or there is nothing to copy.
void *draft_copy(Draft *draft, const void *items, size_t size);

// Says that a twin that differs could not be made.
void draft_report_failure(const Draft *draft, const char *reason);

void draft_free(Draft *draft);
