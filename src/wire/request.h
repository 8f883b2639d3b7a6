// What a running recording can be asked to do. The program sends one as a RECORD_REQUEST, for a
// HUD key or a call of strobo.h; `strobo ctl` and the live page send one over the control socket.
#pragma once

#include <stdalign.h>
#include <stdint.h>

#define HUD_ACTION_NAMES "on|off|toggle|next|preset"

typedef enum {
    HUD_ACTION_ON,
    HUD_ACTION_OFF,
    HUD_ACTION_TOGGLE,
    HUD_ACTION_NEXT,
    HUD_ACTION_PRESET,
} HudAction;

typedef enum {
    REQUEST_LIST,
    REQUEST_SNAPSHOT,
    REQUEST_CAPTURE, // also saves what --keep holds
    REQUEST_DETAIL,
    REQUEST_HUD,
    REQUEST_STOP,
} RequestKind;

// Zero is the default of every member but `kind` and `choice`.
typedef struct {
    alignas(8) int64_t frame_count; // a capture takes one; a detail holds from now on
    uint32_t kind;
    int32_t pid;            // of the one process that is meant, and else all are
    uint32_t choice;        // a HudAction, a Detail, or CAPTURE_ kinds and else all allowed ones
    uint32_t scale_percent; // for a capture, and else --scale
    char name[256];         // of a snapshot, which is else numbered, or of a preset
} Request;
