#include "cli/remote.h"

#include "cli/live.h"
#include "remote/remote.h"

typedef struct {
    Invocation *invocation;
    Live *live;
} Watching;

bool check_remote_options(const Arguments *arguments, Error *error) {
    const char *host = argument_text(arguments, "ssh");
    if (host && (!*host || *host == '-')) {
        return fail(error, "--ssh takes a host as ssh does, such as pi@board.");
    }
    return host || !argument_text(arguments, "remote-strobo") ||
           fail(error, "--remote-strobo needs --ssh.");
}

static bool concerns_workstation(const char *name) {
    static const char *const names[] = {"output", "ssh", "remote-strobo", "unattended"};
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        if (strcmp(name, names[index]) == 0) {
            return true;
        }
    }
    return false;
}

static char **options_to_pass(Invocation *invocation, const Option *options) {
    char **words = arena_new(&invocation->arena, char *, invocation->arguments.count + 1);
    size_t count = 0;
    array_each (argument, &invocation->arguments) {
        const Option *option = find_option(options, argument->name);
        bool has_value = *argument->value || (option->value && !option->value_is_optional);
        if (!concerns_workstation(option->name)) {
            words[count++] = arena_format(&invocation->arena, "--%s%s%s", option->name,
                                          has_value ? "=" : "", argument->value);
        }
    }
    return words;
}

static bool start_watching(void *context, const Output *trace, const char *control_path,
                           Error *error) {
    Watching *watching = context;
    Invocation *invocation = watching->invocation;
    watching->live = live_start(trace, control_path, &invocation->arguments, error);
    return watching->live;
}

RecordResult record_over_ssh(Invocation *invocation, const Option *options,
                             const RecordOptions *chosen) {
    const Arguments *arguments = &invocation->arguments;
    const char *strobo = argument_text(arguments, "remote-strobo");
    bool watches = !STROBO_RECORDER_ONLY && argument_text(arguments, "live");

    Watching watching = {.invocation = invocation};
    Remote remote = {
        .host = argument_text(arguments, "ssh"),
        .strobo = strobo ? strobo : "strobo",
        .options = options_to_pass(invocation, options),
        .on_start = watches ? start_watching : NULL,
        .context = &watching,
    };
    RecordResult result = record_remotely(&invocation->arena, chosen, &remote, &invocation->error);
    if (watches && watching.live) {
        live_stop(watching.live);
    }
    return result;
}
