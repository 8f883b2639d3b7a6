#include "probe/vulkan/capture/develop.h"

#include "base/range.h"
#include "probe/core/frames.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"
#include "probe/vulkan/capture/upright.h"
#include "probe/vulkan/submission.h"
#include "spirv/heatmap.h"

// For a format that the GPU cannot scale. The caller frees the result.
static void *pick_nearest(const Shot *shot, const char *texels) {
    size_t width = (size_t)shot->row.width;
    size_t height = (size_t)shot->row.height;
    char *picked = malloc(width * height * shot->texel_size);

    for (size_t index = 0; picked && index < width * height; index++) {
        size_t x = (2 * (index % width) + 1) * shot->staged.width / (2 * width);
        size_t y = (2 * (index / width) + 1) * shot->staged.height / (2 * height);
        memcpy(picked + index * shot->texel_size,
               texels + (y * shot->staged.width + x) * shot->texel_size, shot->texel_size);
    }
    return picked;
}

static void deliver(Device *device, const ShotContext *context, const Shot *shot,
                    const Picture *picture) {
    if (shot->kind == SHOT_PRESENTED) {
        publish_picture(picture, "framebuffer");
        return;
    }

    if (context->kinds & CAPTURE_TARGETS) {
        publish_picture(picture, "target");
    }
    bool may_be_last = shot->kind == SHOT_COLOUR && picture->row.layer == shot->row.layer;
    if ((context->kinds & CAPTURE_FRAMEBUFFER) && may_be_last && !device->presents) {
        frame_pictures_offer_target(&device->pictures, picture);
    }
}

static ImageRow row_in(const ShotContext *context, const Shot *shot) {
    ImageRow row = shot->row;
    row.frame = context->frame;
    row.event = context->event;
    row.name = context->name;
    return row;
}

static void develop_image(Device *device, const ShotContext *context, const Shot *shot,
                          const char *bytes) {
    Picture picture = {.row = row_in(context, shot)};
    if (!bytes || shot->row.reason) {
        picture.row.reason =
            shot->row.reason ? shot->row.reason : intern_text("it was not read back");
        deliver(device, context, shot, &picture);
        return;
    }

    bool is_scaled =
        shot->staged.width == shot->row.width && shot->staged.height == shot->row.height;
    picture.size = (size_t)(shot->row.width * shot->row.height) * shot->texel_size;
    size_t layer_size = (shot->size - shot->padding) / shot->layers;
    for (uint32_t layer = 0; layer < shot->layers; layer++, picture.row.layer++) {
        const char *texels = bytes + shot->padding + layer_size * layer;
        void *picked = is_scaled ? NULL : pick_nearest(shot, texels);
        picture.texels = is_scaled ? texels : picked;
        deliver(device, context, shot, &picture);
        free(picked);
    }
}

static void add_turned(Heatmap *heatmap, uint32_t x, uint32_t y, Heat heat) {
    TurnedTile tile = turn_tile(&heatmap->row, y, heat);
    heatmap_add(heatmap, x, tile.y, tile.upper);
    heatmap_add(heatmap, x, tile.y + 1, tile.lower);
}

static void add_sums(Heatmap *heatmap, const Shot *shot, const TileSum *sums) {
    uint32_t pitch = plane_pitch(plane_tiles());
    for (uint32_t y = 0; y < shot->staged.height; y++) {
        for (uint32_t x = 0; x < shot->staged.width; x++) {
            const TileSum *sum = &sums[y * pitch + x];
            if (sum->fragments) {
                Heat heat = {tile_ticks(sum, (uint32_t)shot->row.tile_size), sum->fragments};
                (shot->is_bottom_up ? add_turned : heatmap_add)(heatmap, x, y, heat);
            }
        }
    }
    heatmap_end_share(heatmap, shot->pipeline);
}

void develop_shots(Device *device, const ShotContext *context, const Shot *shots,
                   const void *const *copies, size_t count) {
    Heatmap heatmap = {0};
    pthread_mutex_lock(&device->pictures_lock);

    for (size_t index = 0; index < count; index++) {
        const Shot *shot = &shots[index];
        const void *bytes = copies ? copies[index] : NULL;
        ImageRow row = row_in(context, shot);

        if (shot->kind != SHOT_HEAT) {
            develop_image(device, context, shot, bytes);
        } else if (!bytes) {
            count_loss(LOSS_NO_MEMORY, 1);
        } else if (heatmap.tiles || heatmap_start(&heatmap, &row)) {
            add_sums(&heatmap, shot, bytes);
        }
    }

    if (heatmap.tiles) {
        frame_pictures_add_heatmap(&device->pictures, &heatmap);
    }
    pthread_mutex_unlock(&device->pictures_lock);
}

static bool is_running_frame(Queue *queue, Id frame) {
    bool found = false;
    pthread_mutex_lock(&queue->lock);
    for (const Submission *each = queue->running.first; each && !found; each = each->next) {
        array_each (batch, &each->batches) {
            found |= batch->frame == frame;
        }
    }
    pthread_mutex_unlock(&queue->lock);
    return found;
}

// In this order, since work can join a frame for as long as it is open.
static bool is_over(const Device *device, Id frame) {
    bool over = frame != frame_id();
    for (Queue *queue = device->queues; queue && over; queue = queue->next) {
        over = !is_running_frame(queue, frame);
    }
    return over;
}

void develop_frame(Device *device, bool regardless) {
    pthread_mutex_lock(&device->pictures_lock);
    if (device->pictures.frame && (regardless || is_over(device, device->pictures.frame))) {
        frame_pictures_finish(&device->pictures);
    }
    if (device->profiles.frame && (regardless || is_over(device, device->profiles.frame))) {
        frame_profiles_finish(&device->profiles);
    }
    pthread_mutex_unlock(&device->pictures_lock);
}
