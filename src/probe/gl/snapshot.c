#include "probe/gl/snapshot.h"

#include "base/range.h"
#include "probe/core/frames.h"
#include "probe/core/intern.h"
#include "probe/core/plan.h"
#include "probe/core/stream.h"
#include "probe/gl/darkroom.h"
#include "probe/gl/download.h"
#include "probe/gl/format.h"
#include "probe/gl/object.h"
#include "probe/gl/stamp.h"

enum {
    MAX_LAYERS = 64,
    NOTICEABLE_BYTES = 256 << 10, // copying this many out of a pixel buffer disturbs a frame
};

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

// 0 unless several layers are attached at once.
static GLint count_layers(const Attached *attached, const Image *image) {
    if (attached->layers != ALL_LAYERS) {
        return image->target ? attached->layers : 0;
    }

    switch (image->target) {
    case GL_TEXTURE_CUBE_MAP:
        return 6;
    case GL_TEXTURE_3D:
        return (GLint)larger(image->extent.depth >> (attached->level & 31), 1);
    default:
        return image->extent.depth > 1 ? (GLint)image->extent.depth : 0;
    }
}

// Only the first layer may stand for the frame.
static void take_layers(Context *context, Source source, int slot, ImageRow row, unsigned uses) {
    const Framebuffer *drawn =
        handles_get_object(&context->framebuffers.objects, source.framebuffer);
    const Attached *attached = &drawn->slots[slot];
    Image image = find_object(context->device, attached->kind, attached->name).image;
    GLint count = row.reason ? 0 : count_layers(attached, &image);
    if (count <= 0) {
        take(context, source, row, uses);
    }

    for (GLint index = 0; uses && index < smaller(count, MAX_LAYERS); index++) {
        row.layer = attached->first_layer + index;
        source.layer = (Layer){attached->name, image.target, attached->level, (GLint)row.layer};
        take(context, source, row, uses);
        uses &= ~SNAPSHOT_MAY_BE_LAST;
    }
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
    } else if (is_signed_normalized(shape->slots[slot].format)) {
        // NVIDIA's driver raises an error when it is asked for the type of such an attachment.
        row.reason = intern_text("GL cannot read the negative values of its format");
    }
    take_layers(context, source, slot, row, uses);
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

    // A heatmap is of the Vulkan work that its frame submits, and not every swap submits.
    if (context->driver.runs_on_vulkan &&
        captures_of_frames(frame_number(), frame_number() + 1) & CAPTURE_HEATMAP) {
        flush_unnoticed(context);
    }
}

static void end_offers(Snapshots *snapshots) {
    if (snapshots->offered_frame) {
        darkroom_end_frame(snapshots->presents);
        snapshots->offered_frame = 0;
    }
}

static void hand_on(Snapshots *snapshots, const Snapshot *snapshot) {
    if (snapshot->row.frame != snapshots->offered_frame) {
        end_offers(snapshots);
    }
    if (snapshot->uses & SNAPSHOT_MAY_BE_LAST) {
        snapshots->offered_frame = snapshot->row.frame;
    }
    darkroom_add(snapshot);
}

void develop_snapshots(Context *context) {
    Snapshots *snapshots = &context->snapshots;
    size_t done = 0;
    size_t bytes = 0;
    array_each (snapshot, &snapshots->waiting) {
        if (!download_is_ready(context, &snapshot->download)) {
            break;
        }
        finish_download(context, &snapshot->download);
        bytes += download_size(&snapshot->download);
        hand_on(snapshots, snapshot);
        done++;
    }

    if (done) {
        frame_add_work(0, bytes >= NOTICEABLE_BYTES);
        snapshots->waiting.count -= done;
        memmove(snapshots->waiting.items, snapshots->waiting.items + done,
                snapshots->waiting.count * sizeof(Snapshot));
    }
    if (snapshots->offered_frame != frame_id() && snapshots->waiting.count == 0) {
        end_offers(snapshots);
    }
}

// This may wait for the GPU, but only once for each name that the program invents.
void yield_buffers(Context *context, GLsizei count, const GLuint *names) {
    array_each (snapshot, &context->snapshots.waiting) {
        for (GLsizei index = 0; names && index < count; index++) {
            if (names[index] == snapshot->download.buffer) {
                finish_download(context, &snapshot->download);
            }
        }
    }
}

void abandon_snapshots(Snapshots *snapshots) {
    array_each (snapshot, &snapshots->waiting) {
        hand_on(snapshots, snapshot);
    }
    array_free(&snapshots->waiting);
    end_offers(snapshots);
}
