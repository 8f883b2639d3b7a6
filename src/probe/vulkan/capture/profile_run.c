#include "probe/vulkan/capture/profile_run.h"

#include "probe/core/stream.h"
#include "probe/vulkan/own_commands.h"

static ProfileRun *list_gauges(Submission *submission, const Execution *first,
                               const Execution *end) {
    GaugeUses uses = {0};
    for (const Execution *execution = first; execution < end; execution++) {
        array_each (use, &execution->recording->gauges) {
            count_loss(LOSS_NO_MEMORY, !gauge_uses_add(&uses, *use));
        }
    }

    size_t size = uses.count * sizeof *uses.items;
    ProfileRun *run = size ? arena_try_allocate(&submission->arena, sizeof *run + size) : NULL;
    if (run) {
        *run = (ProfileRun){.uses = memcpy(run + 1, uses.items, size), .count = uses.count};
    }
    array_free(&uses);
    return run;
}

static VkDeviceSize size_of_run(const ProfileRun *run) {
    VkDeviceSize size = sizeof(WaveRange);
    for (size_t index = 0; index < run->count; index++) {
        size += gauge_size(run->uses[index].gauge);
    }
    return size;
}

static void copy_cursor(const Device *device, VkCommandBuffer commands, const ProfileRun *run,
                        size_t member) {
    VkBufferCopy region = {.dstOffset = run->readback->offset + member, .size = sizeof(uint32_t)};
    if (device->abilities.device_clock) {
        device->next.CmdCopyBuffer(commands, device->gauges.wave_cursor.handle,
                                   run->readback->buffer, 1, &region);
    }
}

// Gauges that lie side by side, as those of one pipeline do, and so need one command for all.
typedef struct {
    const Gauge *first;
    size_t count;
    VkDeviceSize size;
} Row;

static Row row_from(const ProfileRun *run, size_t index) {
    Row row = {.first = run->uses[index].gauge};
    for (; index < run->count; index++, row.count++) {
        const Gauge *gauge = run->uses[index].gauge;
        if (gauge->number != row.first->number + row.count || gauge->buffer != row.first->buffer ||
            gauge->offset != row.first->offset + row.size) {
            break;
        }
        row.size += gauge_size(gauge);
    }
    return row;
}

static void set_switches(const Device *device, VkCommandBuffer commands, Row row, bool are_on) {
    device->next.CmdFillBuffer(commands, device->gauges.switches.handle,
                               row.first->number * sizeof(uint32_t), row.count * sizeof(uint32_t),
                               are_on);
}

ProfileRun *profile_run_begin(Submission *submission, VkCommandBuffer commands,
                              const Execution *first, const Execution *end) {
    const Device *device = submission->queue->device;
    ProfileRun *run = list_gauges(submission, first, end);
    if (!run) {
        return NULL;
    }
    run->readback = submission_borrow_readback(submission, size_of_run(run));
    if (!run->readback) {
        count_loss(LOSS_NO_MEMORY, 1);
        return NULL;
    }

    full_barrier(device, commands);
    copy_cursor(device, commands, run, offsetof(WaveRange, first));
    for (size_t index = 0; index < run->count;) {
        Row row = row_from(run, index);
        device->next.CmdFillBuffer(commands, row.first->buffer, row.first->offset, row.size, 0);
        set_switches(device, commands, row, true);
        index += row.count;
    }
    full_barrier(device, commands);

    submission->weight += PICTURE_WEIGHT;
    return run;
}

void profile_run_end(const Device *device, VkCommandBuffer commands, const ProfileRun *run) {
    VkDeviceSize place = run->readback->offset + sizeof(WaveRange);
    full_barrier(device, commands);
    copy_cursor(device, commands, run, offsetof(WaveRange, end));

    for (size_t index = 0; index < run->count;) {
        Row row = row_from(run, index);
        VkBufferCopy region = {row.first->offset, place, row.size};
        device->next.CmdCopyBuffer(commands, row.first->buffer, run->readback->buffer, 1, &region);
        set_switches(device, commands, row, false);
        place += row.size;
        index += row.count;
    }
    full_barrier_to_host(device, commands);
}

WaveRange profile_run_waves(const ProfileRun *run) {
    return *(const WaveRange *)run->readback->mapped;
}

const char *profile_run_shards(const ProfileRun *run) {
    return (const char *)run->readback->mapped + sizeof(WaveRange);
}
