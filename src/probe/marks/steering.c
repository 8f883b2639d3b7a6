// The probe's side of the part of include/strobo/strobo.h that steers the HUD and reads its values.
#include "probe/core/hud.h"
#include "probe/core/request.h"
#include "strobo/strobo.h"

#include <stdio.h>

_Static_assert(sizeof(strobo_value) == sizeof(HudValue) &&
                   offsetof(strobo_value, unit) == offsetof(HudValue, unit) &&
                   offsetof(strobo_value, value) == offsetof(HudValue, value),
               "values are handed over as they are");

static void show_hud(int shown) {
    send_request(&(Request){.kind = REQUEST_HUD, .choice = shown ? HUD_ACTION_ON : HUD_ACTION_OFF});
}

static void choose_preset(const char *name) {
    Request request = {.kind = REQUEST_HUD, .choice = name ? HUD_ACTION_PRESET : HUD_ACTION_NEXT};
    snprintf(request.name, sizeof request.name, "%s", name ? name : "");
    send_request(&request);
}

static void capture(int frames) {
    send_request(&(Request){.kind = REQUEST_CAPTURE, .frame_count = frames});
}

static int read_values(strobo_value *values, int most) {
    return (int)hud_read_values(values, most > 0 ? (size_t)most : 0);
}

__attribute__((visibility("default"))) const strobo_steering strobo_steering_1 = {
    .hud_show = show_hud,
    .hud_preset = choose_preset,
    .capture = capture,
    .read_values = read_values,
};
