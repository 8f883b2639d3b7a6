// PresentMon's three schemas. Their clocks differ, and some come without a rate, so each swap
// chain's frames are laid end to end.
#include "base/hash.h"
#include "base/map.h"
#include "base/range.h"
#include "import/frame_logs/frame_logs.h"

#define FRAME_TIME "MsBetweenPresents|FrameTime|MsBetweenAppStart"

enum {
    MS_TO_NS = 6
};

// Further times of each frame, which become counters.
static const struct {
    const char *counter;
    const char *columns;
} measures[] = {
    {"cpu_frame_time", "FrameTime|MsBetweenAppStart"},
    {"cpu_busy", "CPUBusy|MsCPUBusy"},
    {"cpu_wait", "CPUWait|MsCPUWait"},
    {"gpu_latency", "GPULatency|MsGPULatency"},
    {"in_present", "MsInPresentAPI"},
    {"until_displayed", "MsUntilDisplayed"},
    {"display_latency", "DisplayLatency"},
    {"between_display_changes", "MsBetweenDisplayChange"},
};

typedef struct {
    Import *import;
    Sheet *sheet;
    struct {
        int application, pid, swap_chain, frame_time, gpu_busy;
        int measures[COUNT_OF(measures)];
    } columns;

    Map processes;
    Map surfaces;                // place + 1
    Array(FrameRow) next_frames; // one for each surface
} Log;

bool is_presentmon(const Sheet *sheet) {
    return sheet_column(sheet, "Application|ProcessID|SwapChainAddress") != NO_COLUMN &&
           sheet_column(sheet, FRAME_TIME) != NO_COLUMN;
}

static Id find_process(Log *log) {
    TraceWriter *writer = log->import->writer;
    ProcessRow process = {
        .pid = sheet_number(log->sheet, log->columns.pid, 0),
        .name = trace_text(writer, sheet_text(log->sheet, log->columns.application)),
        .end_ns = MISSING,
    };

    if (process.pid == MISSING && log->columns.pid != NO_COLUMN) {
        sheet_reject(log->sheet, log->columns.pid, "no frame has: the line may be a total");
    }

    uint64_t key = hash_add_number((uint64_t)process.name, (uint64_t)process.pid);
    process.id = (Id)map_get(&log->processes, key);
    if (!process.id) {
        process.id = import_id(log->import);
        map_put(&log->processes, key, (uint64_t)process.id);
        trace_write(writer, &process);
    }
    return process.id;
}

static FrameRow *find_next_frame(Log *log) {
    TraceWriter *writer = log->import->writer;
    Id process = find_process(log);
    const char *address = sheet_text(log->sheet, log->columns.swap_chain);
    uint64_t key = hash_add_number((uint64_t)process, address ? strtoull(address, NULL, 16) : 0);

    if (!map_get(&log->surfaces, key)) {
        FrameRow first = {.process = process,
                          .surface = import_id(log->import),
                          .source = trace_text(writer, "present"),
                          .draws = MISSING};
        array_add(&log->next_frames, first);
        map_put(&log->surfaces, key, log->next_frames.count);
        trace_write(writer, &(PropertyRow){first.surface, trace_text(writer, "swap_chain"),
                                           trace_text(writer, address)});
    }
    return &log->next_frames.items[map_get(&log->surfaces, key) - 1];
}

static void write_measures(Log *log, const FrameRow *frame) {
    TraceWriter *writer = log->import->writer;
    for (size_t index = 0; index < COUNT_OF(measures); index++) {
        int64_t value = sheet_number(log->sheet, log->columns.measures[index], MS_TO_NS);
        if (value != MISSING) {
            trace_write(writer, &(CounterRow){.process = frame->process,
                                              .name = trace_text(writer, measures[index].counter),
                                              .unit = trace_text(writer, "ns"),
                                              .time_ns = frame->start_ns,
                                              .value = (double)value});
        }
    }
}

static void write_frame(Log *log) {
    FrameRow *frame = find_next_frame(log);
    frame->id = import_id(log->import);
    frame->duration_ns = sheet_duration(log->sheet, log->columns.frame_time, MS_TO_NS);
    frame->gpu_busy_ns = sheet_duration(log->sheet, log->columns.gpu_busy, MS_TO_NS);
    trace_write(log->import->writer, frame);
    write_measures(log, frame);

    frame->number++;
    frame->start_ns = add_clamped(frame->start_ns, larger(frame->duration_ns, 0));
}

bool import_presentmon(Import *import, Sheet *sheet) {
    Log log = {
        .import = import,
        .sheet = sheet,
        .columns = {.application = sheet_column(sheet, "Application"),
                    .pid = sheet_column(sheet, "ProcessID"),
                    .swap_chain = sheet_column(sheet, "SwapChainAddress"),
                    .frame_time = sheet_column(sheet, FRAME_TIME),
                    .gpu_busy = sheet_column(sheet, "MsGPUBusy|GPUBusy|MsGPUActive")},
    };
    for (size_t index = 0; index < COUNT_OF(measures); index++) {
        log.columns.measures[index] = sheet_column(sheet, measures[index].columns);
    }

    trace_write_meta(import->writer, "imported_from", "PresentMon");
    while (sheet_next_row(sheet)) {
        write_frame(&log);
    }

    map_free(&log.processes);
    map_free(&log.surfaces);
    array_free(&log.next_frames);
    return true;
}
