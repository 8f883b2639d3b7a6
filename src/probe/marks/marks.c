// The probe's side of include/strobo/strobo.h.
#include "base/clock.h"
#include "probe/core/directory.h"
#include "probe/core/facts.h"
#include "probe/core/frames.h"
#include "probe/core/intern.h"
#include "probe/core/renderdoc.h"
#include "probe/core/stack.h"
#include "probe/core/stream.h"
#include "strobo/strobo.h"

static void mark_frame(void) {
    frame_end(FRAME_MARKER, NULL);
    renderdoc_after_boundary(FRAME_MARKER);
}

static void take_snapshot(const char *name) {
    publish(&(SnapshotRow){.name = intern_text(name), .time_ns = clock_now()});
}

static strobo_zone begin_zone(const char *name) {
    Text text = intern_text(name);
    return (strobo_zone){.name = text, .start = clock_now()};
}

static void end_zone(strobo_zone zone) {
    int64_t duration = clock_now() - zone.start;
    publish(&(ZoneRow){
        .id = new_id(),
        .thread = current_thread(),
        .name = zone.name,
        .start_ns = zone.start,
        .duration_ns = duration,
    });
}

static strobo_range create_range(uint64_t parent, uint64_t offset, uint64_t size,
                                 const char *name) {
    ResourceRow row = {
        .id = new_id(),
        .kind = intern_text("range"),
        .name = intern_text(name),
        .size = (int64_t)size,
        .stack = current_stack(),
        .parent = directory_find_memory(parent),
        .offset = (int64_t)offset,
        .start_ns = clock_now(),
        .end_ns = MISSING,
    };
    publish(&row);
    return row.id;
}

__attribute__((visibility("default"))) const strobo_interface strobo_interface_1 = {
    .frame = mark_frame,
    .snapshot = take_snapshot,
    .zone_begin = begin_zone,
    .zone_end = end_zone,
    .range_create = create_range,
    .range_destroy = publish_retirement,
};
