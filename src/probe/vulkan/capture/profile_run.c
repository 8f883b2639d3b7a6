#include "probe/vulkan/capture/profile_run.h"

#include "probe/core/stream.h"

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

static void set_switch(const Device *device, VkCommandBuffer commands, const Gauge *gauge,
                       bool is_on) {
    VkDeviceSize offset = gauge->number * sizeof(ProfileSwitch) + offsetof(ProfileSwitch, is_on);
    device->next.CmdFillBuffer(commands, device->gauges.switches.handle, offset, sizeof(uint32_t),
                               is_on);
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
    for (const GaugeUse *use = run->uses; use < run->uses + run->count; use++) {
        const Gauge *gauge = use->gauge;
        device->next.CmdFillBuffer(commands, gauge->buffer, gauge->offset, gauge_size(gauge), 0);
        set_switch(device, commands, gauge, true);
    }
    full_barrier(device, commands);

    submission->weight += PICTURE_WEIGHT;
    return run;
}

void profile_run_end(const Device *device, VkCommandBuffer commands, const ProfileRun *run) {
    VkDeviceSize place = run->readback->offset + sizeof(WaveRange);
    full_barrier(device, commands);
    copy_cursor(device, commands, run, offsetof(WaveRange, end));

    for (const GaugeUse *use = run->uses; use < run->uses + run->count; use++) {
        const Gauge *gauge = use->gauge;
        VkBufferCopy region = {gauge->offset, place, gauge_size(gauge)};
        device->next.CmdCopyBuffer(commands, gauge->buffer, run->readback->buffer, 1, &region);
        set_switch(device, commands, gauge, false);
        place += region.size;
    }
    full_barrier_to_host(device, commands);
}

WaveRange profile_run_waves(const ProfileRun *run) {
    return *(const WaveRange *)run->readback->mapped;
}

const char *profile_run_shards(const ProfileRun *run) {
    return (const char *)run->readback->mapped + sizeof(WaveRange);
}
