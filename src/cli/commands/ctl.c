#include "cli/show.h"
#include "cli/steering.h"

#include <stdio.h>

static bool has_process(const Reply *state, int32_t pid) {
    for (uint32_t index = 0; index < state->context_count; index++) {
        if (state->contexts[index].pid == pid) {
            return true;
        }
    }
    return state->recorder_pid == pid;
}

// A script that is itself being recorded means its own recording.
static void keep_those_meant(RunningRecordings *recordings, const Request *request) {
    bool is_inside_one = false;
    array_each (recording, recordings) {
        is_inside_one |= recording->is_ours;
    }

    size_t kept = 0;
    array_each (recording, recordings) {
        if (request->pid ? has_process(recording->state, request->pid)
                         : recording->is_ours || !is_inside_one) {
            recordings->items[kept++] = *recording;
        }
    }
    recordings->count = kept;
}

static bool list(Invocation *invocation, const RunningRecordings *recordings) {
    Format format;
    if (!choose_format(invocation, &format)) {
        return false;
    }

    Report report = {0};
    add_contexts(&report, recordings->items, recordings->count);
    if (recordings->count == 0) {
        report_note(&report, "No recording is running.");
    }
    print_report(&report, format);
    report_free(&report);
    return true;
}

static bool give_order(const RunningRecordings *recordings, Request *request, Error *error) {
    if (recordings->count == 0 && request->pid) {
        error_set_cause(error, "no recording of yours has a process %d.", (int)request->pid);
        return suggest(error, "See those that are running with: strobo ctl list");
    }
    if (recordings->count == 0) {
        error_set_cause(error, "no recording of yours is running.");
        return suggest(error, "Start one with: strobo record -- PROGRAM");
    }
    if (recordings->count > 1) {
        error_set_cause(error, "%zu recordings are running.", recordings->count);
        return suggest(error, "See them with `strobo ctl list`, and choose with --process.");
    }

    Reply *reply = recordings->items->state;
    request->pid = request->pid == reply->recorder_pid ? 0 : request->pid;
    if (!control_ask(recordings->items->socket_path, request, reply, error)) {
        return false;
    }
    if (*reply->message.cause) {
        say("%s", reply->message.cause);
    }
    return true;
}

static int run(Invocation *invocation) {
    Request request;
    if (!read_request(invocation->operands[0], invocation->operands[1], &invocation->arguments,
                      &request, &invocation->error)) {
        return STATUS_BAD_INPUT;
    }

    RunningRecordings recordings = find_recordings(&invocation->arena);
    keep_those_meant(&recordings, &request);
    bool done = request.kind == REQUEST_LIST
                    ? list(invocation, &recordings)
                    : give_order(&recordings, &request, &invocation->error);
    array_free(&recordings);
    return done ? STATUS_DONE : STATUS_BAD_INPUT;
}

static void print_orders(void) {
    puts("\nOrders:\n"
         "  list                       the running recordings, their processes and contexts\n"
         "  snapshot [NAME]            name this moment, for `strobo memory` and `strobo leaks`\n"
         "  capture [KINDS]            capture kinds that --allow named, and save what --keep "
         "holds\n"
         "  detail frames|passes|draws change the detail, or with --count raise it for a while\n"
         "  hud [on|off|next|PRESET]   switch the HUD\n"
         "  stop                       finish the trace, and let the program run on");
}

const Command ctl_command = {
    .name = "ctl",
    .operands = ORDER_NAMES " [WORD]",
    .least_operands = 1,
    .most_operands = 2,
    .summary = "steer a running recording",
    .example = "strobo ctl detail draws --count 10",
    .options =
        (const Option[]){
            {.name = "process", .value = "PID", .help = "only this process, or this recorder's"},
            {.name = "count", .value = "N", .help = "for so many frames"},
            {.name = "scale", .value = "PERCENT", .help = "shrink the captured images"},
            FORMAT_OPTION,
            {0},
        },
    .print_more_help = print_orders,
    .run = run,
};
