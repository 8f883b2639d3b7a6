#include "analysis/presentations.h"

#include "analysis/bound.h"
#include "base/clock.h"

static int by_time(const void *left, const void *right) {
    return ORDER(((const PresentationRow *)left)->time_ns,
                 ((const PresentationRow *)right)->time_ns);
}

// Frames that a label ends have no surface of their own, so the presents in them tell it.
Presentations presentations_around(const Selection *selection) {
    Span first = frame_span(selection->frames.items[0]);
    Span last = frame_span(*array_last(&selection->frames));
    Scan scan = {.times = range_of(first.start - SECOND, add_clamped(last.end, SECOND))};

    Id surface = 0;
    Presentations found = {0};
    each_scanned (PresentationRow, row, selection->model, &scan) {
        if (row->time_ns != MISSING && row->refresh_ns >= MICROSECOND &&
            row->refresh_ns <= SECOND) {
            surface =
                !surface && selection_has_frame(selection, row->frame) ? row->surface : surface;
            array_add(&found, *row);
        }
    }

    size_t kept = 0;
    array_each (row, &found) {
        if (surface && row->surface == surface) {
            found.items[kept++] = *row;
        }
    }
    found.count = kept;
    array_sort(&found, by_time);
    return found;
}
