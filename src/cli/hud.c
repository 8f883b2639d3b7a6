#include "cli/hud.h"

#include "record/hud/feed.h"
#include "record/hud/keys.h"

#include <errno.h>
#include <stdio.h>

enum {
    LARGEST_CONFIG = 64 << 10
};

static const char *usual_config(Arena *arena) {
    const char *folder = getenv("XDG_CONFIG_HOME");
    const char *home = getenv("HOME");
    if (folder && *folder) {
        return arena_format(arena, "%s/strobo/hud.conf", folder);
    }
    return arena_format(arena, "%s/.config/strobo/hud.conf", home ? home : "");
}

static bool read_config(const char *path, bool may_be_absent, char *bytes, size_t *size,
                        Error *error) {
    FILE *file = fopen(path, "re");
    *size = file ? fread(bytes, 1, LARGEST_CONFIG, file) : 0;
    int failure = !file || ferror(file) ? errno : 0;
    if (file) {
        fclose(file);
    }

    if (failure && !(may_be_absent && (failure == ENOENT || failure == ENOTDIR))) {
        return fail(error, "%s cannot be read: %s.", path, strerror(failure));
    }
    return *size < LARGEST_CONFIG || fail(error, "%s is too large for the HUD's settings.", path);
}

static bool load_settings(Arena *arena, const char *config, HudSettings *settings, Error *error) {
    bool is_named = config && *config;
    const char *path = is_named ? config : usual_config(arena);
    char *bytes = arena_new(arena, char, LARGEST_CONFIG);
    size_t size;
    if (!read_config(path, !is_named, bytes, &size, error)) {
        return false;
    }

    Error mistake;
    if (!parse_hud_settings(bytes, size, settings, &mistake)) {
        error_set_cause(error, "%s, %s", path, mistake.cause);
        return suggest(error, "%s", mistake.cure);
    }
    return true;
}

bool invite_hud(Arena *arena, const char *preset, const char *config, RecordOptions *chosen,
                Error *error) {
    HudOptions *options = arena_new(arena, HudOptions, 1);
    HudSettings *settings = &options->settings;
    options->starts_hidden = preset && strcmp(preset, "off") == 0;
    array_add(&chosen->invitations, (Invitation){&hud_companion, options});
    array_add(&chosen->invitations, (Invitation){&keys_companion, settings->keys});

    return load_settings(arena, config, settings, error) &&
           (!preset || !*preset || options->starts_hidden ||
            find_hud_preset(settings, preset, &settings->preset, error));
}

static bool invite_capture_key(Arena *arena, const char *config, RecordOptions *chosen,
                               Error *error) {
    HudSettings *settings = arena_new(arena, HudSettings, 1);
    Chord *chords = arena_new(arena, Chord, HUD_KEY_COUNT);
    array_add(&chosen->invitations, (Invitation){&keys_companion, chords});

    bool loaded = load_settings(arena, config, settings, error);
    chords[KEY_CAPTURE] = settings->keys[KEY_CAPTURE];
    return loaded;
}

bool read_hud_options(Arena *arena, const Arguments *arguments, RecordOptions *chosen,
                      Error *error) {
    const char *preset = argument_text(arguments, "hud");
    const char *config = argument_text(arguments, "hud-config");
    if (preset) {
        return invite_hud(arena, preset, config, chosen, error);
    }
    if (chosen->flight.keep_ns) {
        return invite_capture_key(arena, config, chosen, error);
    }
    return !config || fail(error, "--hud-config needs --hud or --keep.");
}
