#include "hud/chord.h"

#include "base/memory.h"
#include "base/parse.h"

#include <X11/keysym.h>
#include <ctype.h>
#include <string.h>

static const struct {
    const char *prefix;
    uint32_t bit;
    uint32_t left, right;
} modifiers[] = {
    {"Shift+", HOLD_SHIFT, XK_Shift_L, XK_Shift_R},
    {"Ctrl+", HOLD_CTRL, XK_Control_L, XK_Control_R},
    {"Alt+", HOLD_ALT, XK_Alt_L, XK_Alt_R},
    {"Super+", HOLD_SUPER, XK_Super_L, XK_Super_R},
};

static const struct {
    const char *name;
    uint32_t symbol;
} named_keys[] = {
    {"Home", XK_Home},     {"End", XK_End},        {"Insert", XK_Insert},
    {"Delete", XK_Delete}, {"PageUp", XK_Page_Up}, {"PageDown", XK_Page_Down},
    {"Pause", XK_Pause},   {"Print", XK_Print},    {"ScrollLock", XK_Scroll_Lock},
    {"Tab", XK_Tab},       {"Space", XK_space},    {"Backspace", XK_BackSpace},
};

// ASCII's characters are their own keysyms.
static uint32_t symbol_of(const char *name) {
    int first = tolower((unsigned char)name[0]);
    if (first > ' ' && first <= '~' && !name[1]) {
        return (uint32_t)first;
    }

    int64_t number;
    if (first == 'f' && parse_count(name + 1, &number) && number >= 1 && number <= 24) {
        return XK_F1 + (uint32_t)number - 1;
    }
    for (size_t index = 0; index < COUNT_OF(named_keys); index++) {
        if (strcasecmp(name, named_keys[index].name) == 0) {
            return named_keys[index].symbol;
        }
    }
    return 0;
}

static bool take_modifier(const char **text, Chord *chord) {
    for (size_t index = 0; index < COUNT_OF(modifiers); index++) {
        size_t length = strlen(modifiers[index].prefix);
        if (strncasecmp(*text, modifiers[index].prefix, length) == 0) {
            chord->held |= modifiers[index].bit;
            *text += length;
            return true;
        }
    }
    return false;
}

bool parse_chord(const char *text, Chord *chord) {
    *chord = (Chord){0};
    if (strcasecmp(text, "none") == 0) {
        return true;
    }

    while (take_modifier(&text, chord)) {
    }
    chord->symbol = symbol_of(text);
    return chord->symbol;
}

uint32_t modifier_of_symbol(uint32_t symbol) {
    for (size_t index = 0; index < COUNT_OF(modifiers); index++) {
        if (symbol == modifiers[index].left || symbol == modifiers[index].right) {
            return modifiers[index].bit;
        }
    }
    return 0;
}
