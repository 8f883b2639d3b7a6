// What the HUD shows, where, and which keys steer it; docs/hud.md gives the file's syntax.
// Plain values of fixed size. Safe from any thread.
#pragma once

#include "base/error.h"
#include "hud/chord.h"
#include "hud/figures.h"

#define HUD_ITEM_NAMES "fps|frame-time|gpu|limit|passes|memory|counter"

typedef enum {
    ITEM_FPS,
    ITEM_FRAME_TIME,
    ITEM_GPU,
    ITEM_LIMIT,
    ITEM_PASSES,
    ITEM_MEMORY,
    ITEM_COUNTER,
} HudItemKind;

typedef struct {
    HudItemKind kind;
    int count;                   // of passes
    char pattern[HUD_NAME_SIZE]; // for counters' names, as in a shell
} HudItem;

enum {
    MAX_HUD_ITEMS = 24,
    MAX_HUD_PRESETS = 24,
};

typedef struct {
    char name[32];
    int item_count;
    HudItem items[MAX_HUD_ITEMS];
} HudPreset;

typedef enum {
    KEY_TOGGLE,
    KEY_NEXT_PRESET,
    KEY_SNAPSHOT,
    KEY_CAPTURE,
    HUD_KEY_COUNT,
} HudKey;

#define SMALLEST_HUD_SCALE 0.75
#define LARGEST_HUD_SCALE 4.0

typedef struct {
    int across, down; // as in HudPanel
    double scale;     // 0 to follow the window's height
    int64_t history_ns;
    Chord keys[HUD_KEY_COUNT];

    int preset; // the one to start with
    int preset_count;
    HudPreset presets[MAX_HUD_PRESETS];
} HudSettings;

// The built-in settings, as amended by a config file's bytes, which may be none. An error's cause
// begins with "line N: ".
bool parse_hud_settings(const char *bytes, size_t size, HudSettings *settings, Error *error);

// The place of the preset with that name. An error's cure lists those that there are.
bool find_hud_preset(const HudSettings *settings, const char *name, int *preset, Error *error);
