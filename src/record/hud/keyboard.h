// Key presses on the X display that DISPLAY names, whichever window they go to. They come as
// XInput 2's raw events, which take nothing from any program. One thread at a time.
#pragma once

#include "hud/chord.h"

typedef struct Keyboard Keyboard;

// NULL without libxcb, a display or XInput 2.1.
Keyboard *keyboard_open(void);

// The next press, not counting repeats. False at once if there is none.
bool keyboard_read(Keyboard *keyboard, Chord *chord);

// Takes NULL too.
void keyboard_close(Keyboard *keyboard);
