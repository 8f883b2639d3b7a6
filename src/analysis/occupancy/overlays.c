#include "analysis/occupancy/overlays.h"

#include "analysis/lookup.h"
#include "analysis/names.h"
#include "model/cursor.h"

enum {
    LEAST_CELLS = 2
};

static const char *targets_in_words(Arena *arena, const Lookup *attachments, const EventRow *pass) {
    const char *list = NULL;
    each_looked_up(AttachmentRow, target, attachments, pass->state) {
        if (target->resource) {
            list = join_words(arena, list,
                              resource_in_words(arena, attachments->model, target->resource));
        }
    }
    return list;
}

void add_overlays(Report *report, Model *model, const Window *window, Overlay overlay) {
    static const Column columns[] = {
        {"event", "Event", UNIT_PLAIN},
        {"start_ns", "Start", UNIT_TIME},
        {"duration_ns", "Duration", UNIT_DURATION},
        {"name", "Name", UNIT_TEXT},
        {0},
    };
    Table *table = report_add_table(
        report, &(Table){.key = "overlays", .title = "Meanwhile", .columns = columns});
    if (overlay == OVERLAY_NONE) {
        return;
    }

    Lookup attachments = lookup_by(model, AttachmentRow, state);
    int64_t shortest = (window->span.end - window->span.start) / window->width * LEAST_CELLS;
    Scan scan = {.kinds = KIND_BIT(overlay == OVERLAY_MARKERS ? EVENT_LABEL : EVENT_PASS),
                 .times = times_of(window->span)};

    each_scanned (EventRow, event, model, &scan) {
        if (event->duration_ns < shortest) {
            continue;
        }
        const char *name = overlay == OVERLAY_MARKERS
                               ? model_text(model, event->name)
                               : targets_in_words(&report->arena, &attachments, event);
        if (name) {
            table_add(table, id_cell(event->id), integer_cell(event->start_ns),
                      integer_cell(event->duration_ns), text_cell(name));
        }
    }
    lookup_free(&attachments);
}
