#include "import/rmv/rmv.h"

#include "base/range.h"
#include "import/rmv/replay.h"

#include <inttypes.h>
#include <jansson.h>

static const char *member_text(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static const char *find_process_name(const json_t *system, int64_t pid) {
    const json_t *processes = json_object_get(system, "processes");
    for (size_t index = 0; index < json_array_size(processes); index++) {
        const json_t *process = json_array_get(processes, index);
        if (json_integer_value(json_object_get(process, "processId")) == pid) {
            return member_text(process, "name");
        }
    }
    return NULL;
}

// The kernel driver's stream has pid 0.
static int64_t find_pid(const RmvFile *file) {
    array_each (stream, &file->streams) {
        if (stream->pid) {
            return stream->pid;
        }
    }
    return MISSING;
}

static Id write_device(Import *import, const RmvFile *file) {
    TraceWriter *writer = import->writer;
    const char *json = file->system_json.count ? (const char *)file->system_json.items : "";
    json_t *system = json_loadb(json, file->system_json.count, JSON_DISABLE_EOF_CHECK, NULL);
    const char *program = find_process_name(system, find_pid(file));
    const char *driver = member_text(json_object_get(system, "driver"), "softwareVersion");

    ProcessRow process = {.id = import_id(import),
                          .pid = find_pid(file),
                          .name = trace_text(writer, program),
                          .end_ns = MISSING};
    DeviceRow device = {.id = import_id(import),
                        .process = process.id,
                        .name = file->adapter,
                        .driver = trace_text(writer, driver),
                        .end_ns = MISSING};
    trace_write(writer, &process);
    trace_write(writer, &device);
    if (program) {
        trace_write_meta(writer, "command", "%s", program);
    }
    json_decref(system);
    return device.id;
}

static void write_heaps(Import *import, const RmvFile *file, Id device, Id *heaps) {
    static const char *const names[RMV_HEAP_COUNT] = {"local", "invisible", "system"};
    for (int heap = 0; heap < RMV_HEAP_COUNT; heap++) {
        heaps[heap] = import_id(import);
        trace_write(import->writer, &(HeapRow){.id = heaps[heap],
                                               .device = device,
                                               .name = trace_text(import->writer, names[heap]),
                                               .size = file->heap_sizes[heap]});
    }
}

static bool write_trace(Import *import, const RmvFile *file, Tokens *tokens) {
    if (!tokens->ticks_per_second) {
        return fail(import->error, "%s is damaged: none of its streams starts with a clock.",
                    import->name);
    }

    Id heaps[RMV_HEAP_COUNT];
    Id device = write_device(import, file);
    write_heaps(import, file, device, heaps);
    int64_t end_ns = replay(import, tokens, device, heaps);

    array_each (snapshot, &file->snapshots) {
        if (!snapshot->deleted) {
            SnapshotRow row = {snapshot->name, tokens_time(tokens, snapshot->ticks)};
            trace_write(import->writer, &row);
            end_ns = larger(end_ns, row.time_ns);
        }
    }

    trace_write_meta(import->writer, "imported_from", "Radeon Memory Visualizer");
    trace_write_meta(import->writer, "duration_ns", "%" PRId64, end_ns);
    if (file->cut || tokens->broken) {
        import_cut_short(import, "lifetime records");
    }
    return true;
}

bool import_rmv(Import *import) {
    RmvFile file;
    bool imported = rmv_read(import, &file);
    if (imported) {
        Tokens tokens = tokens_open(&file);
        imported = write_trace(import, &file, &tokens);
        tokens_close(&tokens);
    }
    rmv_free(&file);
    return imported;
}
