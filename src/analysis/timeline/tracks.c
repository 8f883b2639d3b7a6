#include "analysis/timeline/tracks.h"

#include "analysis/names.h"

#include <inttypes.h>

const char *band_name(Band band) {
    static const char *const names[BAND_COUNT] = {
        "frames", "zones", "calls", "submits", "command buffers", "labels", "passes", "commands"};
    return names[band];
}

const char *thread_track_name(Model *model, Arena *arena, Id thread) {
    const ThreadRow *row = model_find(model, ThreadRow, thread);
    if (row && !row->name && row->tid != MISSING) {
        return arena_format(arena, "thread %" PRId64, row->tid);
    }
    return row ? model_text(model, row->name) : NULL;
}

void add_tracks(Report *report, const Selection *selection) {
    static const Column columns[] = {
        {"kind", "Track", UNIT_TEXT},
        {"id", "Id", UNIT_PLAIN},
        {"name", "Name", UNIT_TEXT},
        {"owner", "Of", UNIT_TEXT},
        {0},
    };
    Model *model = selection->model;
    Table *table = report_add_table(report, &(Table){.key = "tracks", .columns = columns});

    if (selection->frames.count) {
        table_add(table, text_cell("frames"), id_cell(0), text_cell("Frames"),
                  name_cell(model, selection->frames.items[0]->source));
    }
    each_row (ThreadRow, thread, model) {
        const ProcessRow *process = model_find(model, ProcessRow, thread->process);
        table_add(table, text_cell("thread"), id_cell(thread->id),
                  text_cell(thread_track_name(model, &report->arena, thread->id)),
                  name_cell(model, process ? process->name : 0));
    }
    each_row (QueueRow, queue, model) {
        const DeviceRow *device = model_find(model, DeviceRow, queue->device);
        table_add(table, text_cell("queue"), id_cell(queue->id), queue_name_cell(model, queue->id),
                  name_cell(model, device ? device->name : 0));
    }
}
