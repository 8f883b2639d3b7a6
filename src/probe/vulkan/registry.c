#include "probe/vulkan/registry.h"

#include "probe/core/intern.h"
#include "probe/core/phrase.h"

#include <string.h>

const Spelling *find_spelling(const Spelling *spellings, const char *name) {
    for (const Spelling *spelling = spellings; spelling->name; spelling++) {
        if (strcmp(spelling->name, name) == 0) {
            return spelling;
        }
    }
    return NULL;
}

bool has_extension(Extensions extensions, const char *name) {
    for (uint32_t index = 0; index < extensions.count; index++) {
        if (strcmp(extensions.names[index], name) == 0) {
            return true;
        }
    }
    return false;
}

void load_dispatch(void *dispatch, const Spelling *spellings, Extensions enabled,
                   PFN_vkVoidFunction (*look_up)(void *context, const char *name), void *context) {
    for (const Spelling *spelling = spellings; spelling->name; spelling++) {
        PFN_vkVoidFunction *slot = (PFN_vkVoidFunction *)((char *)dispatch + spelling->offset);
        bool preferred = spelling->extension && has_extension(enabled, spelling->extension);

        PFN_vkVoidFunction function = !*slot || preferred ? look_up(context, spelling->name) : NULL;
        if (function) {
            *slot = function;
        }
    }
}

const char *enum_name(const EnumName *names, int64_t value) {
    for (; names->name; names++) {
        if (names->value == (uint64_t)value) {
            return names->name;
        }
    }
    return "UNKNOWN";
}

Text enum_text(const EnumName *names, int64_t value) {
    return intern_text(enum_name(names, value));
}

Text flags_text(const EnumName *names, uint64_t flags) {
    Phrase set = {0};
    for (; flags; flags &= flags - 1) {
        phrase_add(&set, "|", "%s", enum_name(names, (int64_t)(flags & -flags)));
    }
    return intern_text(set.length ? set.text : "NONE");
}
