// A key with the modifiers that are held, such as Shift+F12. Safe from any thread.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    HOLD_SHIFT = 1 << 0,
    HOLD_CTRL = 1 << 1,
    HOLD_ALT = 1 << 2,
    HOLD_SUPER = 1 << 3,
};

// Zero is no key.
typedef struct {
    uint32_t symbol; // X's keysym
    uint32_t held;
} Chord;

// False unless the whole text is a chord or "none". Case does not matter.
bool parse_chord(const char *text, Chord *chord);

// The HOLD_ bit of a keysym, or 0.
uint32_t modifier_of_symbol(uint32_t symbol);
