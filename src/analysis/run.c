#include "analysis/run.h"

#include "base/parse.h"
#include "base/units.h"
#include "wire/channel.h"

int64_t run_duration(Model *model) {
    int64_t duration;
    const char *stated = model_meta(model, "duration_ns");
    return stated && parse_count(stated, &duration) ? duration
                                                    : trace_health(model_trace(model)).end_ns;
}

const DeviceRow *main_device(Model *model, Id process) {
    const DeviceRow *chosen = NULL;
    int64_t latest_ns = MISSING;
    each_row (DeviceRow, device, model) {
        int64_t end_ns = device->end_ns == MISSING ? INT64_MAX : device->end_ns;
        if (device->name && !device->parent && end_ns > latest_ns &&
            (!process || device->process == process)) {
            chosen = device;
            latest_ns = end_ns;
        }
    }
    return chosen;
}

static const char *recorder_ending(Model *model) {
    TraceHealth health = trace_health(model_trace(model));
    switch (health.state) {
    case FILE_DISK_FULL:
        return "the disk was full, which ended the trace early";
    case FILE_WRITE_FAILED:
        return "writing failed, which ended the trace early";
    case FILE_OPEN:
        return health.complete ? NULL : "the recorder was killed, or is still running";
    default:
        return health.complete || model_meta(model, "ending") ? NULL
                                                              : "unknown: the file is cut short";
    }
}

const char *run_ending(Model *model, Arena *arena) {
    const char *ending = recorder_ending(model);
    ending = ending ? ending : model_meta(model, "ending");

    Text device_lost = model_find_text(model, "device lost");
    each_row (NoticeRow, notice, model) {
        if (notice->topic == device_lost) {
            return arena_format(arena, "device lost at %s; %s",
                                format_duration(notice->time_ns).text,
                                ending ? ending : "the rest is unknown");
        }
    }
    return ending;
}

const char *run_damage(Model *model, Arena *arena) {
    TraceHealth health = trace_health(model_trace(model));
    int64_t parts = (int64_t)health.damaged_parts;
    if (parts) {
        return arena_format(arena, "%s is damaged in %s place%s. Only what is sound is shown.",
                            model_name(model), format_count(parts).text, plural(parts));
    }
    if (!health.complete) {
        return arena_format(
            arena, "%s is incomplete: it is cut short after %s. Only what is sound is shown.",
            model_name(model), format_duration(health.end_ns).text);
    }
    return NULL;
}

void add_losses(Report *report, Model *model) {
    static const Column columns[] = {
        {"what", "Lost", UNIT_TEXT}, {"count", "Count", UNIT_COUNT}, {0}};
    Array(LossRow) totals = {0};

    each_row (LossRow, loss, model) {
        LossRow *total = NULL;
        array_each (known, &totals) {
            total = known->what == loss->what ? known : total;
        }

        if (!total) {
            array_add(&totals, *loss);
        } else {
            bool unknown = total->count == MISSING || loss->count == MISSING;
            total->count = unknown ? MISSING : add_clamped(total->count, loss->count);
        }
    }

    Table *table = report_add_table(report, &(Table){.key = "losses", .columns = columns});
    array_each (total, &totals) {
        const char *what = model_text(model, total->what);
        if (total->count == MISSING) {
            report_note(report, "An unknown number of these was lost: %s.",
                        what ? what : "records");
        }
        table_add(table, text_cell(what), integer_cell(total->count));
    }
    array_free(&totals);
}

static int64_t total_overhead(Model *model, Overhead overhead) {
    Text what = model_find_text(model, overhead_name(overhead));
    int64_t total = 0;
    each_row (OverheadRow, row, model) {
        total = row->what == what ? add_clamped(total, larger(row->value, 0)) : total;
    }
    return total;
}

void add_overhead_table(Report *report, Model *model) {
    static const Column columns[] = {
        {"program_thread_ns", "In submits and waits", UNIT_DURATION},
        {"worker_thread_ns", "Probe's thread", UNIT_DURATION},
        {"timestamps", "GPU timestamps", UNIT_COUNT},
        {"video_memory_bytes", "Video memory", UNIT_BYTES},
        {"trace_bytes", "Trace", UNIT_BYTES},
        {0},
    };
    if (model_rows(model, TABLE_OVERHEAD).count == 0) {
        return;
    }

    Table *table = report_add_table(report, &(Table){
                                                .key = "overhead",
                                                .title = "What capture cost, over the whole run",
                                                .columns = columns,
                                                .shape = SHAPE_RECORD,
                                            });
    table_add(table, integer_cell(total_overhead(model, OVERHEAD_PROGRAM_TIME)),
              integer_cell(total_overhead(model, OVERHEAD_WORKER_TIME)),
              integer_cell(total_overhead(model, OVERHEAD_TIMESTAMPS)),
              integer_cell(total_overhead(model, OVERHEAD_VIDEO_MEMORY)),
              integer_cell((int64_t)trace_health(model_trace(model)).size));
}

void add_notices(Report *report, Model *model) {
    each_row (NoticeRow, notice, model) {
        if (notice->message) {
            report_note(report, "%s", model_text(model, notice->message));
        }
    }
}
