// MangoHud's logs. They state no units, which changed between releases, nor whether a row is a
// frame or a sample, so all rows are read before any is interpreted.
#include "base/clock.h"
#include "base/range.h"
#include "base/units.h"
#include "import/frame_logs/frame_logs.h"

#include <math.h>

enum {
    MILLIONTHS = 6
};

static const struct {
    const char *name;
    const char *unit;
} sensors[] = {
    {"cpu_load", "%"},        {"gpu_load", "%"},         {"cpu_temp", "°C"},
    {"gpu_temp", "°C"},       {"cpu_power", "W"},        {"gpu_power", "W"},
    {"cpu_mhz", "MHz"},       {"gpu_core_clock", "MHz"}, {"gpu_mem_clock", "MHz"},
    {"gpu_vram_used", "GiB"}, {"ram_used", "GiB"},       {"swap_used", "GiB"},
    {"process_rss", "GiB"},
};

// As in the file, `elapsed` whole and the rest in millionths.
typedef struct {
    int64_t fps;
    int64_t frame_time;
    int64_t elapsed;
    int64_t sensors[COUNT_OF(sensors)];
} Reading;

typedef Array(Reading) Readings;

// What the numbers of a log mean.
typedef struct {
    int64_t frame_time_divisor; // to nanoseconds
    int64_t elapsed_factor;     // to nanoseconds; 0 if there is no such column
    bool sampled;
} Meaning;

bool is_mangohud(const Sheet *sheet) {
    return sheet_column(sheet, "fps") != NO_COLUMN && sheet_column(sheet, "frametime") != NO_COLUMN;
}

static Readings read_all(Sheet *sheet) {
    int fps = sheet_column(sheet, "fps");
    int frame_time = sheet_column(sheet, "frametime");
    int elapsed = sheet_column(sheet, "elapsed");
    int columns[COUNT_OF(sensors)];
    for (size_t index = 0; index < COUNT_OF(sensors); index++) {
        columns[index] = sheet_column(sheet, sensors[index].name);
    }

    Readings readings = {0};
    while (sheet_next_row(sheet)) {
        Reading reading = {.fps = sheet_number(sheet, fps, MILLIONTHS),
                           .frame_time = sheet_duration(sheet, frame_time, MILLIONTHS),
                           .elapsed = sheet_duration(sheet, elapsed, 0)};
        for (size_t index = 0; index < COUNT_OF(sensors); index++) {
            reading.sensors[index] = sheet_number(sheet, columns[index], MILLIONTHS);
        }

        // A file cut inside its last cell has all its cells, but time seems to go back.
        sheet->cut = !sheet->line_ended && readings.count &&
                     reading.elapsed < array_last(&readings)->elapsed;
        if (!sheet->cut) {
            array_add(&readings, reading);
        }
    }
    return readings;
}

// `fps` times `frametime` is near a thousand for milliseconds, and a million for microseconds.
static int64_t find_frame_time_divisor(const Readings *readings) {
    size_t milliseconds = 0;
    size_t microseconds = 0;
    array_each (reading, readings) {
        if (reading->fps > 0 && reading->frame_time > 0) {
            double digits = log10((double)reading->fps * (double)reading->frame_time);
            milliseconds += fabs(digits - 2 * MILLIONTHS - 3) < 1;
            microseconds += fabs(digits - 2 * MILLIONTHS - 6) < 1;
        }
    }
    return milliseconds == microseconds ? 0 : milliseconds > microseconds ? 1 : 1000;
}

static void interpret_elapsed(const Readings *readings, Meaning *meaning) {
    double passed = 0;
    double in_frames = 0;
    for (size_t index = 1; index < readings->count; index++) {
        const Reading *reading = &readings->items[index];
        if (reading->elapsed == MISSING || reading[-1].elapsed == MISSING ||
            reading->elapsed < reading[-1].elapsed) {
            return;
        }
        passed += (double)(reading->elapsed - reading[-1].elapsed);
        in_frames += (double)larger(reading->frame_time, 0) / (double)meaning->frame_time_divisor;
    }
    if (passed == 0) {
        return;
    }

    // Read as nanoseconds, microseconds put the rows closer together than any log has them.
    bool crowded = passed < in_frames / 2 && passed < (double)readings->count * 2 * MILLISECOND;
    meaning->elapsed_factor = crowded ? MICROSECOND : 1;
    meaning->sampled = fabs(passed * (double)meaning->elapsed_factor - in_frames) > in_frames / 4;
}

static DeviceRow write_system(Import *import, Sheet *sheet) {
    static const char *const facts[] = {"os", "cpu", "ram", "kernel"};
    TraceWriter *writer = import->writer;
    trace_write_meta(writer, "imported_from", "MangoHud");
    for (size_t index = 0; index < COUNT_OF(facts); index++) {
        const char *value = sheet_fact(sheet, facts[index]);
        if (value) {
            trace_write_meta(writer, facts[index], "%s", value);
        }
    }

    ProcessRow process = {.id = import_id(import), .pid = MISSING, .end_ns = MISSING};
    DeviceRow device = {.id = import_id(import),
                        .process = process.id,
                        .name = trace_text(writer, sheet_fact(sheet, "gpu")),
                        .driver = trace_text(writer, sheet_fact(sheet, "driver")),
                        .end_ns = MISSING};
    trace_write(writer, &process);
    trace_write(writer, &device);
    return device;
}

static void write_sensors(TraceWriter *writer, const DeviceRow *device, const Reading *reading,
                          int64_t time_ns) {
    for (size_t index = 0; index < COUNT_OF(sensors); index++) {
        if (reading->sensors[index] != MISSING) {
            trace_write(writer, &(CounterRow){.process = device->process,
                                              .device = device->id,
                                              .name = trace_text(writer, sensors[index].name),
                                              .unit = trace_text(writer, sensors[index].unit),
                                              .time_ns = time_ns,
                                              .value = (double)reading->sensors[index] / 1e6});
        }
    }
}

static void write_frames(Import *import, const DeviceRow *device, const Readings *readings,
                         Meaning meaning) {
    FrameRow frame = {.process = device->process,
                      .surface = import_id(import),
                      .source = trace_text(import->writer, meaning.sampled ? "sample" : "present"),
                      .gpu_busy_ns = MISSING,
                      .draws = MISSING};

    array_each (reading, readings) {
        if (meaning.sampled) {
            int64_t passed = reading->elapsed - readings->items[0].elapsed;
            frame.start_ns = smaller(passed, INT64_MAX / MICROSECOND) * meaning.elapsed_factor;
        }
        frame.id = import_id(import);
        frame.duration_ns = reading->frame_time == MISSING
                                ? MISSING
                                : reading->frame_time / meaning.frame_time_divisor;
        trace_write(import->writer, &frame);
        write_sensors(import->writer, device, reading, frame.start_ns);

        frame.number++;
        frame.start_ns = add_clamped(frame.start_ns, larger(frame.duration_ns, 0));
    }
}

bool import_mangohud(Import *import, Sheet *sheet) {
    Readings readings = read_all(sheet);
    Meaning meaning = {.frame_time_divisor = find_frame_time_divisor(&readings)};
    bool understood = meaning.frame_time_divisor || readings.count == 0;

    if (meaning.frame_time_divisor) {
        interpret_elapsed(&readings, &meaning);
        DeviceRow device = write_system(import, sheet);
        write_frames(import, &device, &readings, meaning);
    } else if (!understood && !sheet->failed) {
        error_set_cause(import->error,
                        "%s: the unit of frametime is unknown, since it does not agree with fps "
                        "as milliseconds or as microseconds.",
                        import->name);
    }

    if (meaning.sampled) {
        import_notice(
            import,
            "The log's %s rows are samples, not every frame: it misses the frames between "
            "them, hitches too. Log each frame with log_interval=0.",
            format_count((int64_t)readings.count).text);
    }
    array_free(&readings);
    return understood;
}
