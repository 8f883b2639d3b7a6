#include "model/cursor.h"
#include "model/loaded.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

Model *model_of(Trace *trace, const char *name) {
    if (!trace) {
        return NULL;
    }

    Model *model = allocate(1, sizeof *model);
    model->trace = trace;
    model->name = strcpy(allocate(strlen(name) + 1, 1), name);
    return model;
}

Model *model_open_descriptor(int descriptor, const char *name, Error *error) {
    return model_of(trace_open(descriptor, name, error), name);
}

Model *model_open_again(const Model *opened, Error *error) {
    return model_of(trace_open_again(opened->trace, error), opened->name);
}

Model *model_open(const char *path, Error *error) {
    // Without O_NONBLOCK, opening a pipe would wait for its writer.
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        error_set_cause(error, "cannot open %s: %s.", path, strerror(errno));
        return NULL;
    }

    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
        error_set_cause(error, "%s is not a trace: it is not a regular file.", path);
        close(descriptor);
        return NULL;
    }
    return model_open_descriptor(descriptor, path, error);
}

void model_borrow_frames(Model *model, Model *lender) {
    if (!model->tables[TABLE_FRAME].loaded) {
        model_surfaces(lender);
        model->tables[TABLE_FRAME] = lender->tables[TABLE_FRAME];
        model->frames = lender->frames;
        model->frames.borrowed = true;
    }
}

static void forget_frames(Model *model) {
    FrameIndex *frames = &model->frames;
    if (frames->borrowed) {
        model->tables[TABLE_FRAME] = (LoadedTable){0};
    } else {
        surfaces_free(&frames->surfaces);
        array_free(&frames->ids);
        map_free(&frames->absorbed);
    }
    *frames = (FrameIndex){0};
    map_free(&model->framed_segments);
}

static void forget_tables(Model *model) {
    forget_frames(model);
    for (TableId table = 0; table < TABLE_COUNT; table++) {
        array_free(&model->tables[table].bytes);
        id_index_free(&model->tables[table].rows_by_id);
        model->tables[table] = (LoadedTable){0};
    }
}

void model_close(Model *model) {
    if (model) {
        forget_tables(model);
        trace_close(model->trace);
        free(model->name);
        free(model);
    }
}

bool model_refresh(Model *model) {
    bool grew = trace_refresh(model->trace);
    if (grew) {
        forget_tables(model);
    }
    return grew;
}

const char *model_name(const Model *model) {
    return model->name;
}

Trace *model_trace(Model *model) {
    return model->trace;
}

const char *model_text(const Model *model, Text text) {
    return trace_text_of(model->trace, text);
}

Text model_find_text(Model *model, const char *text) {
    return trace_find_text(model->trace, text);
}

const char *model_meta(Model *model, const char *key) {
    Text wanted = model_find_text(model, key);
    Text value = 0;
    each_row (MetaRow, meta, model) {
        if (meta->key == wanted) {
            value = meta->value;
        }
    }
    return model_text(model, value);
}

static void index_rows(LoadedTable *loaded, TableId table) {
    int column = schema_find_column(table, "id");
    bool has_ids = column != NO_COLUMN;
    loaded->rows_by_id = id_index_of(loaded->bytes.items + (has_ids ? column * sizeof(Id) : 0),
                                     has_ids ? loaded->count : 0, row_size(table));
}

static inline void *find_loaded(LoadedTable *loaded, TableId table, Id id) {
    if (!loaded->rows_by_id.near) {
        index_rows(loaded, table);
    }

    size_t number = id_index_find(&loaded->rows_by_id, id);
    return number ? loaded->bytes.items + (number - 1) * row_size(table) : NULL;
}

// Loops over the amendments in the chunks that may be about these rows. They can be millions, and
// need nothing of what a cursor adds.
#define each_amendment(Row, row, model, scan, chunk)                              \
    for (ScanPosition position = {0};                                             \
         trace_read_rows((model)->trace, TABLE_OF(Row), scan, &position, chunk);) \
        for (const Row *row = (const Row *)(chunk)->items;                        \
             row < (const Row *)((chunk)->items + (chunk)->count); row++)

static void amend(Model *model, TableId table, LoadedTable *loaded) {
    int name = schema_find_column(table, "name");
    int end = schema_find_column(table, "end_ns");
    index_rows(loaded, table);
    Scan ends = {.ids = loaded->rows_by_id.ids};
    Scan names = {.ids = ends.ids,
                  .columns = COLUMN_BIT(RenameRow, object) | COLUMN_BIT(RenameRow, name)};
    Bytes chunk = {0};

    if (name != NO_COLUMN) {
        each_amendment (RenameRow, renaming, model, &names, &chunk) {
            void *row = find_loaded(loaded, table, renaming->object);
            if (row) {
                row_set(row, name, renaming->name);
            }
        }
    }
    if (end != NO_COLUMN) {
        each_amendment (RetireRow, retirement, model, &ends, &chunk) {
            void *row = find_loaded(loaded, table, retirement->object);
            if (row && row_get(row, end) == MISSING) {
                row_set(row, end, retirement->time_ns);
            }
        }
    }
    array_free(&chunk);
}

static int64_t earlier_end(int64_t left, int64_t right) {
    return left == MISSING ? right : right == MISSING ? left : smaller(left, right);
}

// A binding lasts no longer than either side, so a probe need not say when those go.
static void end_bindings(Model *model, LoadedTable *bindings) {
    LoadedTable *resources = model_load(model, TABLE_RESOURCE);
    LoadedTable *allocations = model_load(model, TABLE_ALLOCATION);
    BindingRow *rows = (BindingRow *)bindings->bytes.items;

    for (BindingRow *binding = rows; binding < rows + bindings->count; binding++) {
        const ResourceRow *resource = find_loaded(resources, TABLE_RESOURCE, binding->resource);
        const AllocationRow *allocation =
            find_loaded(allocations, TABLE_ALLOCATION, binding->allocation);
        binding->end_ns = earlier_end(binding->end_ns, resource ? resource->end_ns : MISSING);
        binding->end_ns = earlier_end(binding->end_ns, allocation ? allocation->end_ns : MISSING);
    }
}

static void add_rows(LoadedTable *loaded, const void *rows, size_t count, size_t size) {
    array_append(&loaded->bytes, rows, count * size);
    loaded->count += count;
}

void model_load_as_stored(Model *model, TableId table) {
    LoadedTable *loaded = &model->tables[table];
    array_expect(&loaded->bytes, trace_count_rows(model->trace, table) * row_size(table));

    Bytes chunk = {0};
    ScanPosition position = {0};
    for (size_t count;
         (count = trace_read_rows(model->trace, table, &(Scan){0}, &position, &chunk));) {
        add_rows(loaded, chunk.items, count, row_size(table));
    }
    array_free(&chunk);
}

static void load_amended(Model *model, TableId table, LoadedTable *loaded) {
    model_load_as_stored(model, table);
    if (loaded->count) {
        amend(model, table, loaded);
    }
    if (table == TABLE_BINDING) {
        end_bindings(model, loaded);
    }
}

static void load_by_cursor(Model *model, TableId table, LoadedTable *loaded) {
    Cursor cursor = cursor_open(model, table, NULL);
    for (const void *row; (row = cursor_next(&cursor));) {
        add_rows(loaded, row, 1, row_size(table));
    }
    cursor_close(&cursor);
}

bool model_reworks(TableId table) {
    return table == TABLE_FRAME || (table_schemas[table].traits & AMENDED);
}

LoadedTable *model_load(Model *model, TableId table) {
    LoadedTable *loaded = &model->tables[table];
    if (loaded->loaded) {
        return loaded;
    }
    loaded->loaded = true;

    // Even an empty table has an address, so that loops over it need no special case.
    array_reserve(&loaded->bytes, 1);
    if (table == TABLE_FRAME) {
        frames_load(model, loaded);
    } else if (model_reworks(table)) {
        load_amended(model, table, loaded);
    } else {
        load_by_cursor(model, table, loaded);
    }
    return loaded;
}

Rows model_rows(Model *model, TableId table) {
    LoadedTable *loaded = model_load(model, table);
    if (table == TABLE_FRAME && !model->frames.measured) {
        model->frames.measured = true;
        frames_measure(model, loaded);
    }
    return (Rows){.items = loaded->bytes.items, .count = loaded->count};
}

const void *model_find_row(Model *model, TableId table, Id id) {
    if (!model->tables[table].loaded || table == TABLE_FRAME) {
        model_rows(model, table);
    }
    return table == TABLE_FRAME ? frames_find(model, id)
                                : find_loaded(&model->tables[table], table, id);
}

bool model_queue_is_nested(Model *model, Id queue) {
    const QueueRow *row = model_find(model, QueueRow, queue);
    const DeviceRow *device = row ? model_find(model, DeviceRow, row->device) : NULL;
    return device && device->parent;
}
