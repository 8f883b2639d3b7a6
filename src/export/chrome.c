// Chrome's JSON. Every row of every table is one event, whose category names the table and whose
// arguments are the columns, so that Strobo opens the file again as the same trace. Rows that are
// neither slices nor counters are metadata, which other viewers pass over.
#include "base/clock.h"
#include "base/escape.h"
#include "export/lanes.h"
#include "render/render.h"

#include <inttypes.h>

typedef struct {
    Model *model;
    FILE *output;
    bool any;
} Chrome;

static void begin_event(Chrome *chrome, char phase, const char *name, Id process, uint64_t tid) {
    fprintf(chrome->output, "%s{\"ph\":\"%c\",\"pid\":%" PRId64 ",\"tid\":%" PRIu64 ",\"name\":",
            chrome->any ? ",\n" : "", phase, pid_of(chrome->model, process), tid);
    write_json_text(chrome->output, name);
    chrome->any = true;
}

static void write_time(Chrome *chrome, const char *key, int64_t time_ns) {
    fprintf(chrome->output, ",\"%s\":%" PRId64 ".%03" PRId64, key, time_ns / MICROSECOND,
            time_ns % MICROSECOND);
}

// Ends the event.
static void write_row(Chrome *chrome, const char *key, TableId table, const void *row) {
    const TableSchema *schema = &table_schemas[table];
    RowCells values;
    read_cells(&values, chrome->model, table, row);

    Column known[MAX_COLUMNS + 1];
    int count = 0;
    for (int index = 0; index < schema->column_count; index++) {
        if (values.cells[index].type != CELL_NULL) {
            known[count] = (Column){.key = schema->columns[index].name, .unit = UNIT_PLAIN};
            values.cells[count++] = values.cells[index];
        }
    }
    known[count] = (Column){0};

    fprintf(chrome->output, ",\"cat\":\"strobo.%s\",\"%s\":", schema->name, key);
    render_json_row(chrome->output, known, values.cells);
    putc('}', chrome->output);
}

static void write_metadata(Chrome *chrome, TableId table, const void *row) {
    begin_event(chrome, 'M', "strobo_row", 0, 0);
    write_row(chrome, "args", table, row);
}

static void write_name(Chrome *chrome, const char *what, Id process, uint64_t tid,
                       const char *name) {
    begin_event(chrome, 'M', what, process, tid);
    fputs(",\"args\":{\"name\":", chrome->output);
    write_json_text(chrome->output, name);
    fputs("}}", chrome->output);
}

static const char *describe_lane(Arena *arena, Model *model, const Lane *lane) {
    const ThreadRow *thread = model_find(model, ThreadRow, lane->thread);
    if (thread) {
        return arena_format(arena, "%s %" PRId64 ", %s",
                            thread->name ? model_text(model, thread->name) : "thread",
                            tid_of(thread), lane->name);
    }
    return lane->queue
               ? arena_format(arena, "%s, %s", queue_title(arena, model, lane->queue), lane->name)
               : lane->name;
}

static void add_lane(void *context, const Lane *lane) {
    Chrome *chrome = context;
    Arena arena = {0};
    write_name(chrome, "thread_name", lane->process, lane->number,
               describe_lane(&arena, chrome->model, lane));
    arena_free(&arena);
}

static void add_slice(void *context, const Slice *slice) {
    Chrome *chrome = context;
    const Lane *lane = slice->lane;
    if (!lane) {
        write_metadata(chrome, slice->table, slice->row);
        return;
    }

    begin_event(chrome, 'X', slice->name, lane->process, lane->number);
    write_time(chrome, "ts", slice->start_ns);
    write_time(chrome, "dur", slice->duration_ns);
    write_row(chrome, "args", slice->table, slice->row);

    if (slice->flow) {
        char phase = slice->table == TABLE_CALL ? 's' : 'f';
        begin_event(chrome, phase, "submit", lane->process, lane->number);
        write_time(chrome, "ts", slice->start_ns);
        fprintf(chrome->output, ",\"cat\":\"flow\",\"id\":%" PRId64 ",\"bp\":\"e\"}", slice->flow);
    }
}

// Each of a counter's arguments would be drawn, so its columns go under a key of their own.
static void write_counter(Chrome *chrome, const CounterRow *counter) {
    if (!counter->name || counter->time_ns < 0 || real_cell(counter->value).type == CELL_NULL) {
        write_metadata(chrome, TABLE_COUNTER, counter);
        return;
    }

    Arena arena = {0};
    begin_event(chrome, 'C', counter_title(&arena, chrome->model, counter), counter->process, 0);
    arena_free(&arena);
    if (counter->device) {
        // Viewers draw one track for each name and id.
        fprintf(chrome->output, ",\"id\":\"device %" PRId64 "\"", (int64_t)counter->device);
    }
    write_time(chrome, "ts", counter->time_ns);
    fputs(",\"args\":{\"value\":", chrome->output);
    render_real(chrome->output, counter->value);
    putc('}', chrome->output);
    write_row(chrome, "strobo", TABLE_COUNTER, counter);
}

static void write_table(Chrome *chrome, Export *export, TableId table) {
    each_exported(row, export, table) {
        if (table == TABLE_COUNTER) {
            write_counter(chrome, row);
        } else {
            write_metadata(chrome, table, row);
        }
    }
}

void export_chrome(Export *export, FILE *output) {
    Chrome chrome = {.model = export->model, .output = output};
    fputs("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n", output);

    each_row (ProcessRow, process, export->model) {
        if (process->name) {
            write_name(&chrome, "process_name", process->id, 0,
                       model_text(export->model, process->name));
        }
    }
    for (TableId table = 0; table < TABLE_COUNT; table++) {
        if (is_exported(table) && !is_sliced(table)) {
            write_table(&chrome, export, table);
        }
    }
    write_lanes(export, &(LaneWriter){&chrome, add_lane, add_slice});
    fputs("\n]}\n", output);
}
