#include "probe/gl/snapshot.h"

#include "probe/core/frames.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"
#include "probe/gl/download.h"

static void take(Context *context, Source source, ImageRow row, unsigned uses) {
    Snapshot snapshot = {.row = row, .uses = uses};
    snapshot.row.frame = frame_add_work(0, true);
    snapshot.row.width = source.width > 0 ? scaled_side((uint32_t)source.width) : MISSING;
    snapshot.row.height = source.height > 0 ? scaled_side((uint32_t)source.height) : MISSING;

    Snapshots *snapshots = &context->snapshots;
    if (!array_try_reserve(&snapshots->waiting, snapshots->waiting.count + 1)) {
        count_loss(LOSS_NO_MEMORY, 1);
        return;
    }
    if (!row.reason) {
        snapshot.row.reason = intern_text(start_download(context, source, &snapshot));
    }
    array_add(&snapshots->waiting, snapshot);
}

static void take_surface(Context *context, ImageRow row, unsigned uses) {
    Source source = {0};
    context->platform->measure_surface(context, &source.width, &source.height);
    take(context, source, row, uses);
}

static void take_attachment(Context *context, const EventRow *pass, int slot, unsigned uses) {
    const PassShape *shape = &context->framebuffers.shape;
    Source source = {
        .framebuffer = context->framebuffers.drawn,
        .attachment = slot == DEPTH_SLOT ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0 + slot,
        .multisampled_format = shape->slots[slot].samples ? shape->slots[slot].format : 0,
        .width = (GLsizei)shape->width,
        .height = (GLsizei)shape->height,
    };

    ImageRow row = {.event = pass->id, .name = pass->name, .resource = shape->slots[slot].resource};
    if (shape->discarded_after & 1U << slot) {
        row.reason = intern_text("the program invalidated it");
    }
    take(context, source, row, uses);
}

void snapshot_pass(Context *context, const EventRow *pass) {
    uint32_t kinds = captures_of_frame(frame_number());
    unsigned as_target = kinds & CAPTURE_TARGETS ? SNAPSHOT_TARGET : 0;
    unsigned as_last =
        (kinds & CAPTURE_FRAMEBUFFER) && !context->snapshots.presents ? SNAPSHOT_MAY_BE_LAST : 0;

    if (!context->framebuffers.drawn) {
        if (as_last && context->surface) {
            take_surface(context, (ImageRow){.event = pass->id, .name = pass->name}, as_last);
        }
        return;
    }

    for (int slot = 0; slot <= DEPTH_SLOT; slot++) {
        unsigned uses = as_target | (slot == DEPTH_SLOT ? 0 : as_last);
        if (uses && context->framebuffers.shape.attached & 1U << slot) {
            take_attachment(context, pass, slot, uses);
            as_last = 0;
        }
    }
}

void snapshot_surface(Context *context) {
    if (context->surface && captures_of_frame(frame_number()) & CAPTURE_FRAMEBUFFER) {
        take_surface(context, (ImageRow){.name = intern_text("presented")}, SNAPSHOT_PRESENTED);
    }
}

static void deliver(Snapshots *snapshots, const Snapshot *snapshot, const void *texels) {
    Picture picture = {.row = snapshot->row, .texels = texels};
    if (texels) {
        picture.size =
            (size_t)(picture.row.width * picture.row.height) * snapshot->download.texel_size;
    } else if (!picture.row.reason) {
        picture.row.reason = intern_text("it was not read back");
    }

    if (snapshot->uses & SNAPSHOT_PRESENTED) {
        publish_picture(&picture, "framebuffer");
    }
    if (snapshot->uses & SNAPSHOT_TARGET) {
        publish_picture(&picture, "target");
    }
    if (snapshot->uses & SNAPSHOT_MAY_BE_LAST) {
        frame_pictures_offer_target(&snapshots->of_frame, &picture);
    }
}

// A target that was offered before the first swap is not wanted after all.
static void finish_frame(Snapshots *snapshots) {
    Picture *last = &snapshots->of_frame.last_target;
    if (snapshots->presents) {
        free((void *)last->texels);
        *last = (Picture){0};
    }
    frame_pictures_finish(&snapshots->of_frame);
}

void develop_snapshots(Context *context) {
    Snapshots *snapshots = &context->snapshots;
    size_t done = 0;
    array_each (snapshot, &snapshots->waiting) {
        if (!snapshot->row.reason && !download_is_done(context, &snapshot->download)) {
            break;
        }
        void *texels = snapshot->row.reason ? NULL : finish_download(context, snapshot);
        deliver(snapshots, snapshot, texels);
        free(texels);
        done++;
    }

    if (done) {
        // Pictures fill the ring. Until the next batch is out, timing records wait for room too.
        stream_wait_for_room(true);
        snapshots->waiting.count -= done;
        memmove(snapshots->waiting.items, snapshots->waiting.items + done,
                snapshots->waiting.count * sizeof(Snapshot));
    }
    Id frame = snapshots->of_frame.frame;
    if (frame && frame != frame_id() && snapshots->waiting.count == 0) {
        finish_frame(snapshots);
    }
}

void abandon_snapshots(Snapshots *snapshots) {
    array_each (snapshot, &snapshots->waiting) {
        deliver(snapshots, snapshot, NULL);
        free(snapshot->download.bytes);
    }
    array_free(&snapshots->waiting);
    finish_frame(snapshots);
}
