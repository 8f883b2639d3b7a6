// An event as a row of a table, the same in every view that lists events.
#pragma once

#include "analysis/lookup.h"
#include "analysis/names.h"

// clang-format off
#define EVENT_ROW_COLUMNS                           \
    {"id", "Id", UNIT_PLAIN},                       \
    {"parent", NULL, UNIT_PLAIN},                   \
    {"call", NULL, UNIT_PLAIN},                     \
    {"queue", NULL, UNIT_PLAIN},                    \
    {"frame", NULL, UNIT_PLAIN},                    \
    {"pipeline", NULL, UNIT_PLAIN},                 \
    {"state", NULL, UNIT_TEXT},                     \
    {"target", NULL, UNIT_PLAIN},                   \
    {"frame_number", "Frame", UNIT_COUNT},          \
    {"queue_name", "Queue", UNIT_TEXT},             \
    {"kind", "Kind", UNIT_TEXT},                    \
    {"name", "Name", UNIT_TEXT},                    \
    {"label", "Label", UNIT_TEXT},                  \
    {"pipeline_name", "Pipeline", UNIT_TEXT},       \
    {"start_ns", "Start", UNIT_TIME},               \
    {"duration_ns", "Duration", UNIT_DURATION},     \
    {"estimated", "Estimate", UNIT_FLAG},           \
    {"draws", "Draws", UNIT_COUNT},                 \
    {"elements", "Elements", UNIT_COUNT},           \
    {"instances", "Instances", UNIT_COUNT},         \
    {"bytes", "Bytes", UNIT_BYTES},                 \
    {"changed", "Changed", UNIT_TEXT},              \
    {"redundant", "Redundant", UNIT_TEXT}
// clang-format on

#define EVENT_ROW_CELLS(report, model, event, target)                                            \
    id_cell((event)->id), id_cell((event)->parent), id_cell((event)->call),                      \
        id_cell((event)->queue), id_cell((event)->frame), id_cell((event)->pipeline),            \
        hash_cell(report, (event)->state), id_cell(target),                                      \
        frame_number_cell(model, (event)->frame), queue_name_cell(model, (event)->queue),        \
        text_cell(kind_in_words(event)), name_cell(model, (event)->name),                        \
        name_cell(model, (event)->label), pipeline_words_cell(report, model, (event)->pipeline), \
        integer_cell((event)->start_ns), integer_cell((event)->duration_ns),                     \
        integer_cell((event)->estimated), optional_cell((event)->draws),                         \
        optional_cell((event)->elements), optional_cell((event)->instances),                     \
        optional_cell((event)->bytes), name_cell(model, (event)->changed),                       \
        name_cell(model, (event)->redundant)

// The kind of a row that stands for several events.
enum {
    EVENT_GROUP = EVENT_KIND_COUNT
};

static inline const char *kind_in_words(const EventRow *event) {
    return event->kind == EVENT_GROUP ? "group" : event_kind_name(event->kind);
}

// A pass's first attachment, or 0. The lookup is of attachments by state.
static inline Id target_of(const Lookup *attachments, const EventRow *event) {
    const AttachmentRow *first =
        event->kind == EVENT_PASS ? lookup_first(attachments, event->state) : NULL;
    return first ? first->resource : 0;
}
