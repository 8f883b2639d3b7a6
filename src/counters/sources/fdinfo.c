#include "counters/sources/fdinfo.h"

#include "base/memory.h"
#include "base/parse.h"

#include <stdlib.h>
#include <string.h>

// A key is one of these and a part's name. Of two that start alike, the longer comes first.
static const struct {
    const char *prefix;
    size_t field;
} keys[] = {
    {"drm-engine-capacity-", offsetof(FdinfoPart, capacity)},
    {"drm-engine-", offsetof(FdinfoPart, busy_ns)},
    {"drm-cycles-", offsetof(FdinfoPart, busy_cycles)},
    {"drm-total-cycles-", offsetof(FdinfoPart, total_cycles)},
    {"drm-resident-", offsetof(FdinfoPart, resident_bytes)},
    {"drm-memory-", offsetof(FdinfoPart, resident_bytes)}, // an older name for the same
};

const FdinfoPart *fdinfo_find(const Fdinfo *info, const char *name) {
    for (size_t index = 0; index < info->part_count; index++) {
        if (strcmp(info->parts[index].name, name) == 0) {
            return &info->parts[index];
        }
    }
    return NULL;
}

// NULL if there is no room for it.
static FdinfoPart *part_called(Fdinfo *info, const char *name) {
    FdinfoPart *part = (FdinfoPart *)fdinfo_find(info, name);
    size_t length = strlen(name);
    if (!part && info->part_count < FDINFO_MOST_PARTS && length < FDINFO_NAME_SIZE) {
        part = &info->parts[info->part_count++];
        *part = (FdinfoPart){0};
        memcpy(part->name, name, length);
    }
    return part;
}

static bool parse_value(const char *text, uint64_t *value) {
    text += strspn(text, " \t");
    if (*text < '0' || *text > '9') {
        return false;
    }

    char *unit;
    *value = strtoull(text, &unit, 10);
    unit += strspn(unit, " \t");
    *value <<= starts_with(unit, "KiB") ? 10 : starts_with(unit, "MiB") ? 20 : 0;
    return true;
}

static void take_pair(Fdinfo *info, const char *key, uint64_t value) {
    if (strcmp(key, "drm-client-id") == 0) {
        info->has_client_id = true;
        info->client_id = value;
        return;
    }

    size_t index = 0;
    while (index < COUNT_OF(keys) && !starts_with(key, keys[index].prefix)) {
        index++;
    }
    FdinfoPart *part =
        index < COUNT_OF(keys) ? part_called(info, key + strlen(keys[index].prefix)) : NULL;
    if (part) {
        memcpy((char *)part + keys[index].field, &value, sizeof value);
        part->is_timed |= keys[index].field == offsetof(FdinfoPart, busy_ns);
        part->is_region |= keys[index].field == offsetof(FdinfoPart, resident_bytes);
    }
}

void fdinfo_parse(char *text, Fdinfo *info) {
    *info = (Fdinfo){0};
    for (char *line; (line = strsep(&text, "\n"));) {
        const char *key = strsep(&line, ":");
        uint64_t value;
        if (line && parse_value(line, &value)) {
            take_pair(info, key, value);
        }
    }
}
