#include "probe/vulkan/executable.h"

#include "base/memory.h"
#include "probe/core/code.h"
#include "probe/core/intern.h"
#include "probe/core/phrase.h"
#include "probe/core/stream.h"
#include "probe/vulkan/chain.h"
#include "probe/vulkan/pipeline.h"
#include "probe/vulkan/pipeline_flags.h"
#include "probe/vulkan/shader.h"

#include <inttypes.h>

enum {
    KEEPING_FLAGS = VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR |
                    VK_PIPELINE_CREATE_CAPTURE_INTERNAL_REPRESENTATIONS_BIT_KHR
};

const void *ask_for_executables(Arena *arena, const Device *device, const void *infos,
                                uint32_t count, size_t info_size) {
    char *copies =
        device->abilities.lists_executables ? arena_try_allocate(arena, count * info_size) : NULL;
    if (!copies) {
        return infos;
    }

    memcpy(copies, infos, count * info_size);
    for (uint32_t index = 0; index < count; index++) {
        void *info = copies + index * info_size;
        if (!pipeline_set_flags(arena, info, pipeline_flags(info) | KEEPING_FLAGS)) {
            arena_free(arena);
            return infos;
        }
    }
    return copies;
}

typedef struct {
    Arena *arena;
    const Device *device;
    VkPipelineExecutableInfoKHR which;
} Query;

// Room for a driver's answer, with each structure's type filled in. NULL for none.
static void *blank_list(Arena *arena, uint32_t count, size_t size, VkStructureType type) {
    char *list = count ? arena_try_allocate(arena, count * size) : NULL;
    for (uint32_t index = 0; list && index < count; index++) {
        memcpy(list + index * size, &type, sizeof type);
    }
    return list;
}

static Text value_text(const VkPipelineExecutableStatisticKHR *statistic) {
    switch (statistic->format) {
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_BOOL32_KHR:
        return intern_text(statistic->value.b32 ? "yes" : "no");
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_INT64_KHR:
        return intern_number(statistic->value.i64);
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR:
        return intern_format("%" PRIu64, statistic->value.u64);
    default:
        return intern_format("%g", statistic->value.f64);
    }
}

// Each driver has its own names. These are NVIDIA's, RADV's and AMDVLK's.
static void note_resource_use(ExecutableRow *row, const VkPipelineExecutableStatisticKHR *figure) {
    static const char *const registers[] = {"Register Count", "VGPRs", "numUsedVgprs"};
    static const char *const shared[] = {"Shared Memory Size", "LDS size", "ldsUsageSizeInBytes"};

    bool is_whole = figure->format == VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_INT64_KHR ||
                    figure->format == VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR;
    for (size_t driver = 0; is_whole && driver < COUNT_OF(registers); driver++) {
        if (strcmp(figure->name, registers[driver]) == 0) {
            row->registers = figure->value.i64;
        } else if (strcmp(figure->name, shared[driver]) == 0) {
            row->shared_bytes = figure->value.i64;
        }
    }
}

static void add_statistics(const Query *query, ExecutableRow *row) {
    PFN_vkGetPipelineExecutableStatisticsKHR get =
        query->device->next.GetPipelineExecutableStatisticsKHR;
    uint32_t count = 0;
    get(query->device->handle, &query->which, &count, NULL);

    VkPipelineExecutableStatisticKHR *list = blank_list(
        query->arena, count, sizeof *list, VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR);
    StatePair *pairs = arena_try_allocate(query->arena, count * sizeof *pairs);
    if (!list || !pairs || get(query->device->handle, &query->which, &count, list) < VK_SUCCESS) {
        return;
    }

    for (uint32_t index = 0; index < count; index++) {
        pairs[index] = (StatePair){list[index].name, value_text(&list[index])};
        note_resource_use(row, &list[index]);
    }
    row->state = intern_pairs(pairs, count);
}

// The driver is asked for their number, then for their sizes, then for their text.
static void publish_representations(const Query *query, Id executable) {
    PFN_vkGetPipelineExecutableInternalRepresentationsKHR get =
        query->device->next.GetPipelineExecutableInternalRepresentationsKHR;
    uint32_t count = 0;
    get(query->device->handle, &query->which, &count, NULL);

    VkPipelineExecutableInternalRepresentationKHR *list =
        blank_list(query->arena, count, sizeof *list,
                   VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INTERNAL_REPRESENTATION_KHR);
    if (!list || get(query->device->handle, &query->which, &count, list) < VK_SUCCESS) {
        return;
    }
    for (uint32_t index = 0; index < count; index++) {
        list[index].pData = arena_try_allocate(query->arena, list[index].dataSize);
    }
    if (get(query->device->handle, &query->which, &count, list) < VK_SUCCESS) {
        return;
    }

    for (const VkPipelineExecutableInternalRepresentationKHR *each = list; each < list + count;
         each++) {
        size_t length = each->isText && each->pData ? strnlen(each->pData, each->dataSize) : 0;
        if (length) {
            publish(&(RepresentationRow){.executable = executable,
                                         .name = intern_text(each->name),
                                         .text = intern_code(each->pData, length)});
        }
    }
}

// As in "vertex, geometry".
static Text stage_list(VkShaderStageFlags stages) {
    Phrase list = {0};
    for (; stages; stages &= stages - 1) {
        phrase_add(&list, ", ", "%s", shader_stage_name(stages & -stages).text);
    }
    return intern_phrase(&list);
}

static void publish_executables(const Device *device, VkPipeline handle, Id pipeline) {
    PFN_vkGetPipelineExecutablePropertiesKHR get = device->next.GetPipelineExecutablePropertiesKHR;
    VkPipelineInfoKHR info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR, .pipeline = handle};
    uint32_t count = 0;
    get(device->handle, &info, &count, NULL);

    Arena arena = {0};
    VkPipelineExecutablePropertiesKHR *list = blank_list(
        &arena, count, sizeof *list, VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_PROPERTIES_KHR);
    bool is_listed = list && get(device->handle, &info, &count, list) >= VK_SUCCESS;

    for (uint32_t index = 0; is_listed && index < count; index++) {
        Query query = {
            &arena, device, {VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, NULL, handle, index}};
        ExecutableRow row = {
            .id = new_id(),
            .pipeline = pipeline,
            .name = intern_text(list[index].name),
            .stages = stage_list(list[index].stages),
            .wave_size = list[index].subgroupSize,
            .registers = MISSING,
            .shared_bytes = MISSING,
        };
        add_statistics(&query, &row);
        publish(&row);
        publish_representations(&query, row.id);
    }
    arena_free(&arena);
}

// A graphics library has its executables only once it is linked.
void end_executables(Arena *arena, Device *device, const VkPipeline *created, uint32_t count) {
    for (uint32_t index = 0; arena->newest && index < count; index++) {
        const Pipeline *pipeline = handles_get_object(&device->pipelines, KEY(created[index]));
        if (pipeline && !pipeline->is_library) {
            publish_executables(device, created[index], pipeline->id);
        }
    }
    arena_free(arena);
}
