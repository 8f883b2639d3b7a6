#include "cli/launcher.h"

#include "base/escape.h"
#include "base/parse.h"
#include "cli/log.h"
#include "record/output.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

// A game that is not from Steam's store has no SteamAppId.
static bool is_under_steam(void) {
    return getenv("SteamAppId") || getenv("SteamGameId") || getenv("STEAM_COMPAT_APP_ID");
}

static bool is_unattended(const Invocation *invocation) {
    return is_under_steam() || argument_text(&invocation->arguments, "unattended");
}

// Makes it if need be. NULL if that fails.
static const char *state_directory(Arena *arena, Error *error) {
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    char *path = state && *state == '/'
                     ? arena_format(arena, "%s/strobo/", state)
                     : arena_format(arena, "%s/.local/state/strobo/", home ? home : "");

    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (access(path, F_OK) != 0 && mkdir(path, 0700) != 0 && errno != EEXIST) {
            error_set_cause(error, "cannot make %s: %s.", path, strerror(errno));
            error_set_cure(error, "Set XDG_STATE_HOME to a directory that you can write to.");
            return NULL;
        }
        *slash = '/';
    }
    return path;
}

void start_unattended_log(Invocation *invocation, const Command *command, char **words) {
    Arena *arena = &invocation->arena;
    const char *directory = is_unattended(invocation) ? state_directory(arena, &(Error){0}) : NULL;
    if (!directory) {
        return;
    }

    const char *line = arena_format(arena, "strobo %s", command->name);
    for (; *words; words++) {
        line = arena_format(arena, "%s %s", line, escape_for_shell(arena, *words));
    }
    log_open(arena_format(arena, "%sstrobo.log", directory));
    log_line(escape_for_terminal(arena, line));
}

// Under Steam the program is one of Steam's own wrappers, and the game's folder says more.
static const char *title_of(const RecordOptions *chosen) {
    const char *folder = last_part_of_path(getenv("STEAM_COMPAT_INSTALL_PATH"));
    return folder && *folder ? folder : chosen->program[0];
}

static bool choose_output(Arena *arena, RecordOptions *chosen, Error *error) {
    const char *directory = state_directory(arena, error);
    if (!directory) {
        return false;
    }

    const char *stem =
        arena_format(arena, "%s%s", directory, output_timed_name(arena, title_of(chosen)));
    chosen->output = arena_format(arena, "%s.strobo", stem);
    for (int attempt = 2; access(chosen->output, F_OK) == 0; attempt++) {
        chosen->output = arena_format(arena, "%s-%d.strobo", stem, attempt);
    }
    return true;
}

bool read_launcher_options(Invocation *invocation, RecordOptions *chosen) {
    const Arguments *arguments = &invocation->arguments;
    chosen->container = is_under_steam() || argument_text(arguments, "container");
    chosen->no_d3d_markers = argument_text(arguments, "no-d3d-markers");

    return chosen->output || !is_unattended(invocation) ||
           choose_output(&invocation->arena, chosen, &invocation->error);
}
