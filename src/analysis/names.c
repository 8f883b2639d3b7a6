#include "analysis/names.h"

#include <inttypes.h>

Cell name_cell(Model *model, Text text) {
    return text_cell(model_text(model, text));
}

Cell optional_cell(int64_t number) {
    return integer_cell(number ? number : MISSING);
}

Cell frame_number_cell(Model *model, Id frame) {
    const FrameRow *row = model_find(model, FrameRow, frame);
    return integer_cell(row ? row->number : MISSING);
}

Cell queue_name_cell(Model *model, Id queue) {
    const QueueRow *row = model_find(model, QueueRow, queue);
    return name_cell(model, !row ? 0 : row->name ? row->name : row->kind);
}

Cell thread_name_cell(Model *model, Id thread) {
    const ThreadRow *row = model_find(model, ThreadRow, thread);
    return name_cell(model, row ? row->name : 0);
}

Cell pipeline_name_cell(Model *model, Id pipeline) {
    const PipelineRow *row = model_find(model, PipelineRow, pipeline);
    return name_cell(model, row ? row->name : 0);
}

Cell resource_name_cell(Model *model, Id resource) {
    const ResourceRow *row = model_find(model, ResourceRow, resource);
    return name_cell(model, row ? row->name : 0);
}

const char *pipeline_in_words(Arena *arena, Model *model, Id pipeline) {
    const char *name = pipeline_name_cell(model, pipeline).text;
    return name ? name : arena_format(arena, "pipeline %" PRId64, pipeline);
}

Cell pipeline_words_cell(Report *report, Model *model, Id pipeline) {
    return text_cell(pipeline ? pipeline_in_words(&report->arena, model, pipeline) : NULL);
}

const char *resource_in_words(Arena *arena, Model *model, Id resource) {
    const ResourceRow *row = model_find(model, ResourceRow, resource);
    if (row && row->name) {
        return model_text(model, row->name);
    }
    const char *kind = row && row->kind ? model_text(model, row->kind) : "resource";
    return arena_format(arena, "%s %" PRId64, kind, resource);
}

const char *join_words(Arena *arena, const char *list, const char *word) {
    return list && word ? arena_format(arena, "%s, %s", list, word) : list ? list : word;
}
