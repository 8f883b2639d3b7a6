// GPU work that changes nothing: needless barriers, and stores that nothing reads.
#include "analysis/barriers.h"
#include "analysis/events/find.h"
#include "analysis/findings/inquiry.h"
#include "analysis/names.h"
#include "analysis/unread.h"
#include "base/units.h"

// Once or twice is not worth anyone's time.
enum {
    FEWEST_TIMES = 4
};

static bool is_habit(const Inquiry *inquiry, int64_t count) {
    return count >= larger(FEWEST_TIMES, (int64_t)inquiry->steady.frames.count / 4);
}

static void point_at(Finding *finding, Model *model, Id id) {
    EventRow event;
    if (find_event(model, id, &event)) {
        finding->event = id;
        finding->frame = event.frame;
        finding->span = span_of(event.start_ns, event.duration_ns);
    }
}

static const char *place_in_words(const Inquiry *inquiry, Text label) {
    return label ? arena_format(inquiry->arena, ", in \"%s\",", model_text(inquiry->model, label))
                 : "";
}

void look_at_barriers(Inquiry *inquiry) {
    if (model_rows(inquiry->model, TABLE_BARRIER).count == 0) {
        return;
    }

    Barriers barriers = survey_barriers(&inquiry->steady);
    Group needless = tally_sum(&barriers.needless);
    if (is_habit(inquiry, needless.count)) {
        const Group *costliest = barriers.needless.groups.items;
        Finding finding = {
            .kind = "needless_barriers",
            .title = arena_format(inquiry->arena, "Needless barriers: %s",
                                  count_in_words(inquiry, needless.count)),
            .evidence = arena_format(inquiry->arena,
                                     "%s of %s barriers order nothing new. The costliest%s %s.",
                                     format_count(needless.count).text,
                                     format_count(tally_sum(&barriers.own).count).text,
                                     place_in_words(inquiry, costliest->second),
                                     why_needless(&barriers, (uint64_t)costliest->third)),
            .advice = "Remove them, so that the work on either side can overlap.",
            .cost = needless.total_ns > 0 ? arena_format(inquiry->arena, "%s, and lost overlap",
                                                         time_in_words(inquiry, needless.total_ns))
                                          : "lost overlap",
            .cost_ns = larger(needless.total_ns, 0),
            .whole_ns = selection_duration(&inquiry->steady),
            .view = "barriers",
        };
        point_at(&finding, inquiry->model, costliest->worst);
        array_add(&inquiry->findings, finding);
    }
    barriers_free(&barriers);
}

// The passes that store each of the targets, ranked.
static Tally tally_stores(const Selection *selection, const Map *targets) {
    Tally stores = {0};
    Lookup attachments = lookup_by(selection->model, AttachmentRow, state);
    each_total (passes, selection_scope(selection), KIND_BIT(EVENT_PASS)) {
        Id counted = 0;
        each_looked_up(AttachmentRow, row, &attachments, passes->state) {
            if (map_get(targets, (uint64_t)row->resource) && row->resource != counted &&
                is_stored(selection->model, row)) {
                counted = row->resource;
                tally_add_total(&stores, (GroupKey){.first = counted}, passes);
            }
        }
    }
    lookup_free(&attachments);
    tally_rank(&stores);
    return stores;
}

static int64_t bytes_stored(Model *model, const Tally *stores) {
    double bytes = 0;
    array_each (target, &stores->groups) {
        const ResourceRow *image = model_find(model, ResourceRow, target->first);
        bytes += image ? (double)larger(image->size, 0) * (double)target->count : 0;
    }
    return bytes < (double)INT64_MAX ? (int64_t)bytes : INT64_MAX;
}

static void report_stores(Inquiry *inquiry, const Tally *stores) {
    Arena *arena = inquiry->arena;
    const Group *first = stores->groups.items;
    const char *name =
        arena_format(arena, "\"%s\"", resource_in_words(arena, inquiry->model, first->first));
    int64_t frames = (int64_t)inquiry->steady.frames.count;
    int64_t bytes = bytes_stored(inquiry->model, stores);

    Finding finding = {
        .kind = "unread_target",
        .title = stores->groups.count == 1
                     ? arena_format(arena, "A target is stored and never read: %s", name)
                     : arena_format(arena, "%zu targets are stored and never read, such as %s",
                                    stores->groups.count, name),
        .evidence = arena_format(arena,
                                 "Passes store %s (%s). None loads it, and it is never in a state "
                                 "to be sampled, copied or presented.",
                                 name, count_in_words(inquiry, first->count)),
        .advice = "Set its store operation to DONT_CARE, or drop the attachment.",
        .cost = bytes ? arena_format(arena, "up to %s written %s",
                                     format_bytes(bytes / larger(frames, 1)).text,
                                     frames ? "a frame" : "in all")
                      : "memory bandwidth",
        .cost_bytes = bytes,
        .view = "targets",
        .resource = first->first,
    };
    point_at(&finding, inquiry->model, first->worst);
    array_add(&inquiry->findings, finding);
}

void look_at_targets(Inquiry *inquiry) {
    Map unread = find_unread_targets(inquiry->model);
    Tally stores = unread.count ? tally_stores(&inquiry->steady, &unread) : (Tally){0};
    if (stores.groups.count && is_habit(inquiry, tally_sum(&stores).count)) {
        report_stores(inquiry, &stores);
    }
    tally_free(&stores);
    map_free(&unread);
}
