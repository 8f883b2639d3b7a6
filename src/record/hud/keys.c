#include "record/hud/keys.h"

#include "base/clock.h"
#include "hud/settings.h"
#include "record/hud/keyboard.h"
#include "record/steer.h"

// Presses wait in X's queue, so none is missed.
#define READING_PERIOD (50 * MILLISECOND)

typedef struct {
    Recording *recording;
    const Chord *chords;
    int64_t due_ns;
    bool has_sought_keyboard;
    Keyboard *keyboard;
} Keys;

static void *start(Recording *recording, const void *settings, Error *error) {
    (void)error;
    Keys *keys = allocate(1, sizeof *keys);
    *keys = (Keys){.recording = recording, .chords = settings};
    return keys;
}

// X is left alone until there is a program to steer, and a key to do it with.
static void join(void *self, Peer *peer) {
    (void)peer;
    Keys *keys = self;
    for (HudKey key = 0; key < HUD_KEY_COUNT && !keys->has_sought_keyboard; key++) {
        if (keys->chords[key].symbol) {
            keys->has_sought_keyboard = true;
            keys->keyboard = keyboard_open();
        }
    }
}

static void press(const Keys *keys, Chord chord) {
    static const Request requests[HUD_KEY_COUNT] = {
        [KEY_TOGGLE] = {.kind = REQUEST_HUD, .choice = HUD_ACTION_TOGGLE},
        [KEY_NEXT_PRESET] = {.kind = REQUEST_HUD, .choice = HUD_ACTION_NEXT},
        [KEY_SNAPSHOT] = {.kind = REQUEST_SNAPSHOT},
        [KEY_CAPTURE] = {.kind = REQUEST_CAPTURE},
    };

    for (HudKey key = 0; key < HUD_KEY_COUNT; key++) {
        Chord bound = keys->chords[key];
        Error error = {0};
        if (bound.symbol == chord.symbol && bound.held == chord.held &&
            !steer(keys->recording, &requests[key], &error)) {
            recording_announce(keys->recording, "%s%s%s", error.cause, *error.cure ? " " : "",
                               error.cure);
        }
    }
}

static void tick(void *self, int64_t now_ns) {
    Keys *keys = self;
    if (!keys->keyboard || now_ns < keys->due_ns) {
        return;
    }

    keys->due_ns = now_ns + READING_PERIOD;
    for (Chord chord; keyboard_read(keys->keyboard, &chord);) {
        press(keys, chord);
    }
}

static void finish(void *self) {
    Keys *keys = self;
    keyboard_close(keys->keyboard);
    free(keys);
}

const Companion keys_companion = {.start = start, .join = join, .tick = tick, .finish = finish};
