#include "cli/hud.h"

#include "cli/command.h"
#include "cli/counters.h"
#include "cli/launcher.h"

static const Option options[] = {
    {.name = "preset", .value = "NAME", .help = HUD_PRESET_HELP},
    {.name = "config", .value = "FILE", .help = HUD_CONFIG_HELP},
    COUNTER_OPTIONS,
    LAUNCHER_OPTIONS,
    {0},
};

static int run(Invocation *invocation) {
    const Arguments *arguments = &invocation->arguments;
    Arena *arena = &invocation->arena;
    Error *error = &invocation->error;
    RecordOptions chosen = {
        .program = invocation->operands,
        .no_file = true,
        .detail = DETAIL_PASSES,
        .frame_label = "frame",
        .tell_user = say_news,
    };

    RecordResult result = {.outcome = RECORD_NOT_SET_UP};
    if (invite_hud(arena, argument_text(arguments, "preset"), argument_text(arguments, "config"),
                   &chosen, error) &&
        read_counter_options(arena, arguments, true, &chosen, error) &&
        read_launcher_options(invocation, &chosen)) {
        result = record(arena, &chosen, error);
    }
    array_free(&chosen.invitations);

    if (result.outcome == RECORD_DONE && result.process_count == 0) {
        say("%s made no GPU calls that Strobo could see, so it had no HUD.", chosen.program[0]);
    }
    return result.outcome == RECORD_NOT_SET_UP ? STATUS_BAD_INPUT : result.status;
}

const Command hud_command = {
    .name = "hud",
    .operands = "-- PROGRAM [ARG...]",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .runs_program = true,
    .summary = "run a program with frame times and GPU load drawn over it",
    .example = "strobo hud --preset passes -- ./game",
    .options = options,
    .run = run,
};
