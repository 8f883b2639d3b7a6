#include "record/record.h"

#include "base/escape.h"
#include "base/units.h"
#include "cli/capture.h"
#include "cli/command.h"
#include "cli/counters.h"
#include "cli/cpu.h"
#include "cli/flight.h"
#include "cli/hud.h"
#include "cli/launcher.h"
#include "cli/live.h"
#include "cli/python.h"
#include "cli/remote.h"
#include "cli/viewer.h"
#include "remote/relay.h"

#include <inttypes.h>

static const Option options[] = {
    {.name = "output",
     .letter = 'o',
     .value = "FILE",
     .help = "the trace; by default named after the program and the time"},
    {.name = "detail",
     .value = DETAIL_NAMES,
     .help = "time submissions, also passes (the default), or every draw"},
    {.name = "frames",
     .value = "A-B",
     .help = "confine --detail draws and --capture to these frames"},
    CAPTURE_OPTIONS,
    COUNTER_OPTIONS,
    CPU_OPTIONS,
    HUD_OPTIONS,
    PYTHON_OPTIONS,
    {.name = "frame-label",
     .value = "NAME",
     .help = "the label that marks a frame; \"frame\" by default"},
    {.name = "stacks", .help = "record the call stack that makes each GPU resource"},
    {.name = "delay", .value = "TIME", .help = "leave out the timing of the run's start"},
    {.name = "duration",
     .value = "TIME",
     .help = "finish the trace after so long, and let the program run on"},
    FLIGHT_OPTIONS,
    {.name = "live", .help = "serve the viewer while the program runs"},
    VIEWER_OPTIONS,
    REMOTE_OPTIONS,
    LAUNCHER_OPTIONS,
    {0},
};

static bool read_live_options(const Arguments *arguments, RecordOptions *chosen, Error *error) {
    if (!argument_text(arguments, "live")) {
        return !argument_text(arguments, "port") || fail(error, "--port needs --live.");
    }
    if (chosen->flight.keep_ns) {
        error_set_cause(error, "--live shows the whole trace, which --keep does not write.");
        return suggest(error, "To watch a run that keeps only its recent past, use --hud.");
    }
    if (argument_text(arguments, "relay")) {
        return true;
    }

#if STROBO_RECORDER_ONLY
    error_set_cause(error, "this package has no viewer.");
    return suggest(error, "On the workstation, run: strobo record --live --ssh HOST -- PROGRAM");
#else
    array_add(&chosen->invitations, (Invitation){&live_companion, arguments});
    return true;
#endif
}

// Whether someone is at hand to ask for captures.
static bool is_attended(const Arguments *arguments, const RecordOptions *chosen) {
    return argument_text(arguments, "live") || argument_text(arguments, "hud") ||
           chosen->flight.keep_ns;
}

static bool read_options(Invocation *invocation, RecordOptions *chosen) {
    const Arguments *arguments = &invocation->arguments;
    Error *error = &invocation->error;
    const char *label = argument_text(arguments, "frame-label");
    bool runs_here = !argument_text(arguments, "ssh");
    int detail = DETAIL_PASSES;

    *chosen = (RecordOptions){
        .program = invocation->operands,
        .output = argument_text(arguments, "output"),
        .frame_label = label ? label : "frame",
        .stacks = argument_text(arguments, "stacks"),
        .tell_user = say_news,
    };
    if (!argument_choice(arguments, "detail", DETAIL_NAMES, &detail, error) ||
        !argument_range(arguments, "frames", &chosen->frames, error) ||
        !argument_duration(arguments, "delay", &chosen->delay_ns, error) ||
        !argument_duration(arguments, "duration", &chosen->duration_ns, error) ||
        !read_flight_options(arguments, chosen, error) ||
        !read_counter_options(&invocation->arena, arguments, is_attended(arguments, chosen), chosen,
                              error) ||
        !read_cpu_options(&invocation->arena, arguments, chosen, error) ||
        !read_python_options(arguments, chosen, error) ||
        (runs_here && !read_hud_options(&invocation->arena, arguments, chosen, error)) ||
        !check_remote_options(arguments, error) || !read_launcher_options(invocation, chosen) ||
        !read_live_options(arguments, chosen, error) ||
        !read_capture_options(arguments, is_attended(arguments, chosen), chosen, error)) {
        return false;
    }
    chosen->detail = (Detail)detail;

    size_t longest_label = sizeof((Control *)NULL)->frame_label - 1;
    if (!*chosen->frame_label || strlen(chosen->frame_label) > longest_label) {
        return fail(error, "--frame-label takes a name of 1 to %zu bytes.", longest_label);
    }
    if (runs_here && chosen->frames.limited && chosen->detail != DETAIL_DRAWS &&
        !chosen->capture.kinds) {
        say("warning: --frames has nothing to confine without --detail draws or --capture.");
    }
    return true;
}

static void explain_empty_trace(const RecordResult *result, const char *program) {
    if (result->mismatched_probes) {
        say("%s loaded the probe of another Strobo version, so nothing was recorded.", program);
        say_more("Install Strobo again, with its bin and lib directories from one build.");
        return;
    }

    say("%s made no GPU calls that Strobo could see.", program);
    say_more("If it is a launcher, record the program that it starts; a sandbox or a cleared");
    say_more("environment hides the probe. `strobo doctor` tells what can be captured here.");
}

static void describe_saves(const RecordResult *result) {
    if (result->process_count && !result->save_count && result->outcome == RECORD_DONE) {
        say("nothing was saved. --keep saves on `strobo ctl capture`, on the capture key, when a");
        say_more("frame takes longer than --trigger, and when the program crashes. Slow frames");
        say_more("do not count for the first 2 s, or as long as --arm says.");
    }
}

static void describe(Arena *arena, const RecordResult *result, const RecordOptions *chosen) {
    if (result->process_count == 0) {
        explain_empty_trace(result, chosen->program[0]);
    } else if ((chosen->capture.kinds & ~CAPTURE_STATISTICS) && result->capture_count == 0) {
        say("nothing was captured: the program may not have reached frame %" PRId64
            ". Choose with --frames.",
            chosen->capture.first_frame);
    }

    if (chosen->flight.keep_ns) {
        describe_saves(result);
    } else if (result->kept_older_file) {
        say("%s was left as it was.", result->path);
    } else if (result->outcome == RECORD_DONE && result->process_count) {
        say("recorded %s GPU event%s. See them with: strobo report %s",
            format_count(result->event_count).text, plural(result->event_count),
            escape_for_shell(arena, result->path));
    }
}

static int record_and_describe(Invocation *invocation, const RecordOptions *chosen) {
    RecordResult result = argument_text(&invocation->arguments, "ssh")
                              ? record_over_ssh(invocation, options, chosen)
                              : record(&invocation->arena, chosen, &invocation->error);
    if (result.outcome == RECORD_NOT_SET_UP) {
        return STATUS_BAD_INPUT;
    }
    if (result.outcome != RECORD_NOT_STARTED) {
        describe(&invocation->arena, &result, chosen);
    }
    return result.outcome == RECORD_TRACE_FAILED && result.status == 0 ? STATUS_TRACE_FAILED
                                                                       : result.status;
}

static int record_as_asked(Invocation *invocation, RecordOptions *chosen) {
    if (!argument_text(&invocation->arguments, "relay")) {
        return record_and_describe(invocation, chosen);
    }
    return relay_recording(&invocation->arena, chosen, &invocation->error) ? STATUS_DONE
                                                                           : STATUS_TRACE_FAILED;
}

static int run(Invocation *invocation) {
    RecordOptions chosen;
    int status =
        read_options(invocation, &chosen) ? record_as_asked(invocation, &chosen) : STATUS_BAD_INPUT;
    array_free(&chosen.invitations);
    return status;
}

const Command record_command = {
    .name = "record",
    .operands = "-- PROGRAM [ARG...]",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .runs_program = true,
    .summary = "run a program and write a trace of its GPU work",
    .example = "strobo record -o run.strobo --detail draws --frames 100-110 -- ./game",
    .options = options,
    .run = run,
};
