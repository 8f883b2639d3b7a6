#include "hud/settings.h"

#include "base/clock.h"
#include "base/parse.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SETTING_NAMES "toggle-key|preset-key|snapshot-key|capture-key|preset|position|scale|history"
#define POSITION_NAMES "top-left|top|top-right|left|centre|right|bottom-left|bottom|bottom-right"
#define BLANKS " \t\r"

// The keys come first, in the order of HudKey.
enum {
    SETTING_PRESET = HUD_KEY_COUNT,
    SETTING_POSITION,
    SETTING_SCALE,
    SETTING_HISTORY,
};

enum {
    LINE_SIZE = 256,
    DEFAULT_PASSES = 6
};

static const char built_in[] =
    "preset = frame\n"
    "history = 4s\n"
    "toggle-key = Shift+F12\n"
    "preset-key = Shift+F11\n"
    "snapshot-key = Shift+F10\n"
    "capture-key = Shift+F9\n"
    "[minimal]\n fps\n"
    "[frame]\n fps\n frame-time\n gpu\n limit\n"
    "[passes]\n fps\n gpu\n passes\n"
    "[memory]\n fps\n memory\n counter gpu_memory\n counter process_rss\n"
    "[counters]\n fps\n counter process_cpu\n counter draws\n"
    "counter gpu_load*\n counter gpu_core*\n counter gpu_power*\n counter gpu_temp*\n"
    "counter engine_*\n counter sm_*\n counter *_hit_rate\n counter dram_*\n";

typedef struct {
    HudSettings *settings;
    Error *error;
    size_t line;
    HudPreset *preset; // whose items are being listed

    // The preset to start with may be defined further down.
    char first_preset[LINE_SIZE];
    size_t first_preset_line;
} Parser;

static char *trim(char *text) {
    text += strspn(text, BLANKS);
    size_t length = strlen(text);
    while (length && strchr(BLANKS, text[length - 1])) {
        text[--length] = '\0';
    }
    return text;
}

// Ends the text at its first separator, and returns what follows that.
static char *split(char *text, const char *separators) {
    char *rest = text + strcspn(text, separators);
    if (*rest) {
        *rest++ = '\0';
    }
    return trim(rest);
}

static bool choose(const char *word, const char *what, const char *choices, int *choice,
                   Error *error) {
    if (parse_choice(word, choices, choice)) {
        return true;
    }
    error_set_cause(error, "there is no %s '%s'.", what, word);
    return suggest(error, "Choose from %s.", choices);
}

static bool read_position(HudSettings *settings, const char *value, Error *error) {
    int position = 0;
    bool known = choose(value, "position", POSITION_NAMES, &position, error);
    settings->across = position % 3;
    settings->down = position / 3;
    return known;
}

static bool read_scale(HudSettings *settings, const char *value, Error *error) {
    char *end;
    settings->scale = strtod(value, &end);
    bool in_range = settings->scale >= SMALLEST_HUD_SCALE && settings->scale <= LARGEST_HUD_SCALE;
    return strcmp(value, "auto") == 0 || (!*end && in_range) ||
           fail(error, "scale is auto or a number from %g to %g, not '%s'.", SMALLEST_HUD_SCALE,
                LARGEST_HUD_SCALE, value);
}

static bool read_history(HudSettings *settings, const char *value, Error *error) {
    return (parse_duration(value, &settings->history_ns) && settings->history_ns >= SECOND &&
            settings->history_ns <= 600 * SECOND) ||
           fail(error, "history is a time from 1s to 10m, not '%s'.", value);
}

static bool read_setting(Parser *parser, char *line) {
    HudSettings *settings = parser->settings;
    const char *value = split(line, "=");
    int setting;
    if (!choose(trim(line), "setting", SETTING_NAMES, &setting, parser->error)) {
        return false;
    }

    switch (setting) {
    case SETTING_PRESET:
        snprintf(parser->first_preset, sizeof parser->first_preset, "%s", value);
        parser->first_preset_line = parser->line;
        return true;
    case SETTING_POSITION:
        return read_position(settings, value, parser->error);
    case SETTING_SCALE:
        return read_scale(settings, value, parser->error);
    case SETTING_HISTORY:
        return read_history(settings, value, parser->error);
    default:
        return parse_chord(value, &settings->keys[setting]) ||
               fail(parser->error, "'%s' is not a key such as Shift+F12, Ctrl+Alt+H or none.",
                    value);
    }
}

static int place_of_preset(const HudSettings *settings, const char *name) {
    int place = 0;
    while (place < settings->preset_count && strcmp(settings->presets[place].name, name) != 0) {
        place++;
    }
    return place;
}

// A preset replaces any earlier one of its name.
static bool begin_preset(Parser *parser, char *line) {
    HudSettings *settings = parser->settings;
    bool is_closed = strchr(line, ']') && !*split(line, "]");
    const char *name = trim(line + 1);
    if (!is_closed || !*name || strlen(name) >= sizeof parser->preset->name) {
        return fail(parser->error, "a preset begins with [NAME], a name of 1 to %zu bytes.",
                    sizeof parser->preset->name - 1);
    }

    int place = place_of_preset(settings, name);
    if (place == MAX_HUD_PRESETS) {
        return fail(parser->error, "there can be only %d presets.", MAX_HUD_PRESETS);
    }
    settings->preset_count += place == settings->preset_count;
    parser->preset = &settings->presets[place];
    *parser->preset = (HudPreset){0};
    memcpy(parser->preset->name, name, strlen(name));
    return true;
}

static bool read_argument(HudItem *item, const char *word, const char *argument, Error *error) {
    int64_t count = DEFAULT_PASSES;
    switch (item->kind) {
    case ITEM_PASSES:
        if ((*argument && !parse_count(argument, &count)) || !count || count > MAX_SHOWN_PASSES) {
            return fail(error, "passes takes a count from 1 to %d, not '%s'.", MAX_SHOWN_PASSES,
                        argument);
        }
        item->count = (int)count;
        return true;
    case ITEM_COUNTER:
        if (!*argument || strlen(argument) >= sizeof item->pattern) {
            return fail(error, "counter takes a name or a pattern of 1 to %zu bytes.",
                        sizeof item->pattern - 1);
        }
        memcpy(item->pattern, argument, strlen(argument));
        return true;
    default:
        return !*argument || fail(error, "%s takes nothing after it.", word);
    }
}

static bool read_item(Parser *parser, char *line) {
    HudPreset *preset = parser->preset;
    if (!preset) {
        return fail(parser->error, "'%s' is not NAME = VALUE, and no [preset] has begun.", line);
    }
    if (preset->item_count == MAX_HUD_ITEMS) {
        return fail(parser->error, "a preset can have only %d items.", MAX_HUD_ITEMS);
    }

    const char *argument = split(line, BLANKS);
    int kind;
    if (!choose(line, "item", HUD_ITEM_NAMES, &kind, parser->error)) {
        return false;
    }
    HudItem *item = &preset->items[preset->item_count++];
    item->kind = (HudItemKind)kind;
    return read_argument(item, line, argument, parser->error);
}

static bool read_line(Parser *parser, const char *bytes, size_t length) {
    char copy[LINE_SIZE] = "";
    if (length >= sizeof copy || memchr(bytes, 0, length)) {
        return fail(parser->error, "a line is text of under %d bytes.", LINE_SIZE);
    }

    char *line = trim(memcpy(copy, bytes, length));
    if (!*line || *line == '#') {
        return true;
    }
    if (*line == '[') {
        return begin_preset(parser, line);
    }
    return strchr(line, '=') ? read_setting(parser, line) : read_item(parser, line);
}

static bool blame_line(Error *error, size_t line) {
    Error plain = *error;
    error_set_cause(error, "line %zu: %s", line, plain.cause);
    return suggest(error, "%s", plain.cure);
}

static bool read_lines(Parser *parser, const char *bytes, size_t size) {
    parser->preset = NULL;
    parser->line = 1;
    for (size_t start = 0; start < size; parser->line++) {
        const char *end = memchr(bytes + start, '\n', size - start);
        size_t length = end ? (size_t)(end - bytes) - start : size - start;
        if (!read_line(parser, bytes + start, length)) {
            return blame_line(parser->error, parser->line);
        }
        start += length + 1;
    }
    return true;
}

bool parse_hud_settings(const char *bytes, size_t size, HudSettings *settings, Error *error) {
    Parser parser = {.settings = settings, .error = error};
    *settings = (HudSettings){0};
    return read_lines(&parser, built_in, sizeof built_in - 1) && read_lines(&parser, bytes, size) &&
           (find_hud_preset(settings, parser.first_preset, &settings->preset, error) ||
            blame_line(error, parser.first_preset_line));
}

bool find_hud_preset(const HudSettings *settings, const char *name, int *preset, Error *error) {
    int place = place_of_preset(settings, name);
    if (place < settings->preset_count) {
        *preset = place;
        return true;
    }

    char names[MAX_HUD_PRESETS * (sizeof settings->presets->name + 1)];
    char *end = names;
    for (place = 0; place < settings->preset_count; place++) {
        end = stpcpy(stpcpy(end, place ? "|" : ""), settings->presets[place].name);
    }
    *end = '\0';
    error_set_cause(error, "there is no HUD preset '%s'.", name);
    return suggest(error, "Choose from %s.", names);
}
