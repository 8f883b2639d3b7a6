// The HUD's config file, of which every refusal must name a line.
#include "base/parse.h"
#include "fuzz/target.h"
#include "hud/settings.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static HudSettings settings;
    Error error = {0};
    bool sound = parse_hud_settings((const char *)bytes, size, &settings, &error)
                     ? settings.preset < settings.preset_count
                     : starts_with(error.cause, "line ");
    if (!sound) {
        abort();
    }
    return 0;
}
