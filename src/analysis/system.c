// The machine, the processes and the devices that a trace came from.
#include "analysis/names.h"
#include "analysis/view.h"
#include "model/surfaces.h"

static Table *add_table(const Question *question, const char *key, const char *title,
                        const Column *columns) {
    return report_add_table(question->report,
                            &(Table){.key = key, .title = title, .columns = columns});
}

static void add_meta(const Question *question) {
    static const Column columns[] = {{"key", "Key", UNIT_TEXT}, {"value", "Value", UNIT_TEXT}, {0}};
    Table *table = add_table(question, "meta", "Recording and machine", columns);
    each_row (MetaRow, meta, question->model) {
        table_add(table, name_cell(question->model, meta->key),
                  name_cell(question->model, meta->value));
    }
}

static void add_processes(const Question *question) {
    static const Column columns[] = {
        {"id", "Id", UNIT_PLAIN},
        {"pid", "Pid", UNIT_PLAIN},
        {"name", "Name", UNIT_TEXT},
        {"command", "Command", UNIT_TEXT},
        {0},
    };
    Table *table = add_table(question, "processes", "Processes", columns);
    each_row (ProcessRow, process, question->model) {
        table_add(table, id_cell(process->id), integer_cell(process->pid),
                  name_cell(question->model, process->name),
                  name_cell(question->model, process->command));
    }
}

static void add_surfaces(const Question *question) {
    static const Column columns[] = {
        {"surface", "Id", UNIT_PLAIN},
        {"process", "Process", UNIT_PLAIN},
        {"source", "Frames from", UNIT_TEXT},
        {"frames", "Frames", UNIT_COUNT},
        {0},
    };
    Table *table = add_table(question, "surfaces", "Surfaces", columns);
    const Surfaces *surfaces = model_surfaces(question->model);
    array_each (surface, surfaces) {
        table_add(table, id_cell(surface->surface), id_cell(surface->process),
                  name_cell(question->model, surface->frames.items[0]->source),
                  integer_cell((int64_t)surface->frames.count));
    }
}

static void add_devices(const Question *question) {
    static const Column columns[] = {
        {"id", "Id", UNIT_PLAIN},
        {"process", "Process", UNIT_PLAIN},
        {"parent", "Inside", UNIT_PLAIN},
        {"api", "API", UNIT_TEXT},
        {"name", "Name", UNIT_TEXT},
        {"driver", "Driver", UNIT_TEXT},
        {0},
    };
    Table *table = add_table(question, "devices", "Devices", columns);
    each_row (DeviceRow, device, question->model) {
        table_add(table, id_cell(device->id), id_cell(device->process), id_cell(device->parent),
                  name_cell(question->model, device->api), name_cell(question->model, device->name),
                  name_cell(question->model, device->driver));
    }
}

static void add_queues(const Question *question) {
    static const Column columns[] = {
        {"id", "Id", UNIT_PLAIN},
        {"device", "Device", UNIT_PLAIN},
        {"kind", "Kind", UNIT_TEXT},
        {"name", "Name", UNIT_TEXT},
        {0},
    };
    Table *table = add_table(question, "queues", "Queues", columns);
    each_row (QueueRow, queue, question->model) {
        table_add(table, id_cell(queue->id), id_cell(queue->device),
                  name_cell(question->model, queue->kind), name_cell(question->model, queue->name));
    }
}

static void add_heaps(const Question *question) {
    static const Column columns[] = {
        {"id", "Id", UNIT_PLAIN},
        {"device", "Device", UNIT_PLAIN},
        {"name", "Name", UNIT_TEXT},
        {"size", "Size", UNIT_BYTES},
        {0},
    };
    Table *table = add_table(question, "heaps", "Heaps", columns);
    each_row (HeapRow, heap, question->model) {
        table_add(table, id_cell(heap->id), id_cell(heap->device),
                  name_cell(question->model, heap->name), integer_cell(heap->size));
    }
}

static void add_properties(const Question *question) {
    static const Column columns[] = {
        {"object", "Of id", UNIT_PLAIN},
        {"key", "Key", UNIT_TEXT},
        {"value", "Value", UNIT_TEXT},
        {0},
    };
    Table *table = add_table(question, "properties", "Properties", columns);
    each_row (PropertyRow, property, question->model) {
        table_add(table, id_cell(property->object), name_cell(question->model, property->key),
                  name_cell(question->model, property->value));
    }
}

static bool answer(const Question *question) {
    add_meta(question);
    add_processes(question);
    add_surfaces(question);
    add_devices(question);
    add_queues(question);
    add_heaps(question);
    add_properties(question);
    return true;
}

const View system_view = {
    .name = "system",
    .summary = "the machine, processes, devices, queues, heaps and options",
    .answer = answer,
};
