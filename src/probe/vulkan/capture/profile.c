#include "probe/vulkan/capture/profile.h"

#include "base/range.h"
#include "probe/core/stream.h"

// NULL if there is none for the gauge with that number.
static Profile *frame_profiles_find(const FrameProfiles *profiles, uint32_t number) {
    return number < profiles->by_gauge.count ? profiles->by_gauge.items[number] : NULL;
}

static Profile *start_profile(FrameProfiles *profiles, GaugeUse use) {
    uint32_t number = use.gauge->number;
    Profile *profile = array_try_reserve(&profiles->by_gauge, (size_t)number + 1)
                           ? calloc(1, sizeof *profile + use.gauge->slots * sizeof(StretchSums))
                           : NULL;
    if (!profile) {
        count_loss(LOSS_NO_MEMORY, 1);
        return NULL;
    }

    while (profiles->by_gauge.count <= number) {
        profiles->by_gauge.items[profiles->by_gauge.count++] = NULL;
    }
    profile->id = new_id();
    profile->frame = profiles->frame;
    profile->use = use;
    return profiles->by_gauge.items[number] = profile;
}

static void add_shard(Profile *profile, const ProfileShard *shard) {
    profile->waves += shard->waves;
    for (uint32_t slot = 0; slot < profile->use.gauge->slots; slot++) {
        StretchSums *total = &profile->slots[slot];
        total->executions += shard->slots[slot].executions;
        total->ticks += shard->slots[slot].ticks;
        total->samples += shard->slots[slot].samples;
        total->sampled_lanes += shard->slots[slot].sampled_lanes;
        total->least = (uint64_t)larger((int64_t)total->least, (int64_t)shard->slots[slot].least);
    }
}

Profile *frame_profiles_add(FrameProfiles *profiles, Id frame, GaugeUse use, const char *shards) {
    if (profiles->frame != frame) {
        frame_profiles_finish(profiles);
        profiles->frame = frame;
    }

    Profile *profile = frame_profiles_find(profiles, use.gauge->number);
    for (const char *at = shards; at < shards + gauge_size(use.gauge);
         at += profile_shard_size(use.gauge->slots)) {
        const ProfileShard *shard = (const ProfileShard *)at;
        profile = profile || !shard->waves ? profile : start_profile(profiles, use);
        if (profile) {
            add_shard(profile, shard);
        }
    }
    return profile;
}

void frame_profiles_finish(FrameProfiles *profiles) {
    array_each (profile, &profiles->by_gauge) {
        if (*profile) {
            publish_profile(*profile);
            free(*profile);
        }
    }
    array_free(&profiles->by_gauge);
    profiles->frame = 0;
}
