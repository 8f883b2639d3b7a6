#include "probe/gl/pass.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/range.h"
#include "probe/core/intern.h"
#include "probe/core/phrase.h"
#include "probe/core/stream.h"
#include "probe/gl/object.h"

static int colour_count(const PassShape *shape) {
    return __builtin_popcount(shape->attached & ((1U << COLOUR_SLOTS) - 1));
}

static bool has_depth(const PassShape *shape) {
    return shape->attached >> DEPTH_SLOT;
}

// A framebuffer is as large as its smallest attachment.
static void add_attachment(PassShape *shape, int slot, Device *device, const Attached *attached) {
    Object object = find_object(device, attached->kind, attached->name);
    shape->attached |= 1U << slot;
    shape->slots[slot].resource = object.storage.resource;
    shape->slots[slot].format = object.image.format;
    shape->slots[slot].samples = object.image.samples;

    if (object.storage.resource) {
        int64_t width = larger(object.image.extent.width >> (attached->level & 31), 1);
        int64_t height = larger(object.image.extent.height >> (attached->level & 31), 1);
        shape->width = shape->width ? smaller(shape->width, width) : width;
        shape->height = shape->height ? smaller(shape->height, height) : height;
    }
}

// Its images are no resources of the program's.
static void add_surface(PassShape *shape, const SurfaceShape *surface) {
    shape->width = surface->width;
    shape->height = surface->height;
    shape->attached = 1;
    shape->slots[0].format = surface->colour_format;
    shape->slots[0].samples = surface->samples;

    if (surface->depth_format) {
        shape->attached |= 1U << DEPTH_SLOT;
        shape->slots[DEPTH_SLOT].format = surface->depth_format;
        shape->slots[DEPTH_SLOT].samples = surface->samples;
    }
}

Text open_pass_shape(Framebuffers *framebuffers, Device *device) {
    PassShape *shape = &framebuffers->shape;
    *shape = (PassShape){.discarded_before = framebuffers->discarded};
    framebuffers->discarded = 0;
    if (!framebuffers->drawn) {
        add_surface(shape, &framebuffers->surface);
        return intern_text("default framebuffer");
    }

    const Framebuffer *drawn = handles_get_object(&framebuffers->objects, framebuffers->drawn);
    for (int slot = 0; drawn && slot < ATTACHMENT_SLOTS; slot++) {
        if (drawn->slots[slot].name) {
            add_attachment(shape, slot, device, &drawn->slots[slot]);
        }
    }
    if (drawn && drawn->label) {
        return drawn->label;
    }
    return intern_pass_name(shape->width, shape->height, colour_count(shape), has_depth(shape));
}

// GL has no load and store operations, but a first clear and an invalidation come to the same.
static void publish_attachment(const PassShape *shape, uint64_t state, int slot, int place) {
    SlotMask bit = 1U << slot;
    GLenum format = shape->slots[slot].format;
    const char *load = shape->discarded_before & bit ? "DONT_CARE" : "LOAD";

    publish(&(AttachmentRow){
        .state = state,
        .slot = place,
        .role = intern_text(slot < COLOUR_SLOTS ? "colour" : "depth"),
        .resource = shape->slots[slot].resource,
        .format = format ? enumerant_text(pixel_formats, format) : 0,
        .samples = format ? larger(shape->slots[slot].samples, 1) : 0,
        .load = intern_text(shape->cleared & bit ? "CLEAR" : load),
        .store = intern_text(shape->discarded_after & bit ? "DONT_CARE" : "STORE"),
    });
}

static void publish_shape(const PassShape *shape, uint64_t hash) {
    SlotMask listed = shape->attached;
    if (listed & 1U << DEPTH_SLOT &&
        shape->slots[STENCIL_SLOT].resource == shape->slots[DEPTH_SLOT].resource) {
        listed &= ~(1U << STENCIL_SLOT);
    }
    for (int slot = 0, place = 0; slot < ATTACHMENT_SLOTS; slot++) {
        if (listed & 1U << slot) {
            publish_attachment(shape, hash, slot, place++);
        }
    }

    StatePair pairs[] = {
        {"width", shape->width ? intern_number(shape->width) : 0},
        {"height", shape->height ? intern_number(shape->height) : 0},
        {"colour targets", intern_number(colour_count(shape))},
        {"depth targets", shape->width ? intern_number(has_depth(shape)) : 0},
    };
    intern_state(hash, pairs, COUNT_OF(pairs));
}

uint64_t close_pass_shape(Framebuffers *framebuffers) {
    PassShape *shape = &framebuffers->shape;
    if (!shape->attached) {
        return 0;
    }

    shape->discarded_after = framebuffers->discarded;
    uint64_t hash = hash_of_own_ids(hash_bytes(shape, sizeof *shape));
    if (!is_interned(hash)) {
        publish_shape(shape, hash);
    }
    return hash;
}
