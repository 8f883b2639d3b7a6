#include "record/record.h"

#include "record/direct3d.h"
#include "record/python.h"
#include "record/recorder.h"
#include "record/system.h"

#include <errno.h>
#include <unistd.h>

static bool finish_trace(Recorder *recorder, Error *error) {
    Error failure;
    bool written = recording_close(&recorder->recording, &failure);
    if (recorder->recording.failed_saves && recorder->result->outcome == RECORD_DONE) {
        error_set_cause(error, "not all that --keep was to save could be written.");
        recorder->result->outcome = RECORD_TRACE_FAILED;
    }
    if (!recorder->options->no_file && close(recorder->output.descriptor) != 0 && written) {
        written = fail(&failure, "the trace could not be written: %s.", strerror(errno));
    }

    if (!written && recorder->result->outcome == RECORD_DONE) {
        error_set_cause(error, "%s: %s", recorder->output.path, failure.cause);
        error_set_cure(error, "What was written before that can still be read. Free some space, or "
                              "choose another place with -o.");
        recorder->result->outcome = RECORD_TRACE_FAILED;
    }
    return written;
}

// A program that fails before its first GPU call has not really started, as when the dynamic
// linker misses a library, and must not cost the user an earlier trace.
static void settle_output(Recorder *recorder, bool written) {
    RecordResult *result = recorder->result;
    Output *output = &recorder->output;
    bool started = result->outcome >= RECORD_TRACE_FAILED;
    result->kept_older_file = started && output->draft && (result->status != 0 || !written);

    if (started && !result->kept_older_file) {
        output_commit(output);
    } else {
        output_abandon(output);
    }
    result->path = output->path;
}

static void run_program(Recorder *recorder, Arena *arena, Error *error) {
    RecordResult *result = recorder->result;
    TraceWriter *writer = recorder->recording.writer;
    recorder->drain = (Drain){
        .writer = writer,
        .start_ns = recorder->recording.start_ns,
        .lexicon = &recorder->recording.lexicon,
    };
    write_options(writer, recorder->options);
    write_system(writer);
    write_clock(writer, recorder->drain.start_ns);
    spool_flush_now(recorder->recording.spool);

    result->status = program_start(&recorder->program, recorder->options->program,
                                   recorder->environment.variables.items, error);
    result->outcome = result->status ? RECORD_NOT_STARTED : RECORD_DONE;
    if (result->outcome != RECORD_DONE) {
        return;
    }

    recorder->drain.symbols = recorder->options->stacks ? symbols_start() : NULL;
    recorder_run(recorder);
    result->status = program_status(&recorder->program);
    const char *ending = program_describe_end(&recorder->program, arena);
    recorder->recording.crash = program_crashed(&recorder->program) ? ending : NULL;
    trace_write_meta(writer, "exit_status", "%d", result->status);
    recorder_conclude(recorder, ending);
}

static bool prepare_environment(Recorder *recorder, Arena *arena, Error *error) {
    const RecordOptions *options = recorder->options;
    Environment *environment = &recorder->environment;
    if (!environment_open(environment, arena, error)) {
        return false;
    }

    // libdw would ask these servers about the user's programs. The program's own copy stays.
    unsetenv("DEBUGINFOD_URLS");

    if (options->capture.allowed & (CAPTURE_HEATMAP | CAPTURE_SHADERS)) {
        environment_prefer_zink(environment, arena);
    }
    if (!options->no_d3d_markers) {
        forward_direct3d_markers(environment, arena);
    }
    offer_python_hook(environment, arena, options);
    return !options->container || environment_pack(environment, arena, error);
}

static bool open_output(Recorder *recorder, Arena *arena, Error *error) {
    const RecordOptions *options = recorder->options;
    recorder->output = (Output){.descriptor = -1};
    return options->no_file ||
           output_open(&recorder->output, arena, options->output, options->program[0], error);
}

RecordResult record(Arena *arena, const RecordOptions *options, Error *error) {
    RecordResult result = {.outcome = RECORD_NOT_SET_UP};
    Recorder recorder = {.options = options, .result = &result, .recording.options = options};
    program_prepare(&recorder.program);

    if (prepare_environment(&recorder, arena, error) && open_output(&recorder, arena, error)) {
        recorder.recording.directory = recorder.environment.directory;
        recorder.recording.output = &recorder.output;
        if (recording_open(&recorder.recording, error)) {
            run_program(&recorder, arena, error);
        }
        result.event_count = recorder.recording.event_count;
        settle_output(&recorder, finish_trace(&recorder, error));
    }
    result.save_count = recorder.recording.save_count;
    const int64_t *rows = recorder.drain.row_counts;
    result.capture_count = rows[TABLE_IMAGE] + rows[TABLE_SHADER_PROFILE] + rows[TABLE_PC_SAMPLE];

    environment_close(&recorder.environment);
    array_free(&recorder.connections);
    return result;
}
