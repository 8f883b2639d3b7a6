#include "analysis/compare/paths.h"

#include "analysis/compare/subjects.h"
#include "analysis/folding.h"
#include "base/hash.h"

// Also ends the walk through a damaged trace's circle of parents.
enum {
    MOST_DEPTH = 64
};

Paths paths_of(const Selection *selection) {
    Paths paths = {.model = selection->model};
    uint32_t kinds = KIND_BIT(EVENT_LABEL) | KIND_BIT(EVENT_COMMAND_BUFFER) | KIND_BIT(EVENT_PASS);
    Scan scan = selection_event_scan(selection, kinds,
                                     COLUMN_BIT(EventRow, id) | COLUMN_BIT(EventRow, parent) |
                                         COLUMN_BIT(EventRow, name));

    each_scanned (EventRow, event, selection->model, &scan) {
        Text label = event->kind == EVENT_LABEL ? event->name : 0;
        array_add(&paths.nodes, (PathNode){.parent = event->parent, .label = label});
        map_put(&paths.places, (uint64_t)event->id, paths.nodes.count);
        map_put(&paths.uses, (uint64_t)label, map_get(&paths.uses, (uint64_t)label) + 1);
    }
    return paths;
}

void paths_free(Paths *paths) {
    arena_free(&paths->arena);
    array_free(&paths->nodes);
    map_free(&paths->places);
    map_free(&paths->uses);
    map_free(&paths->known);
}

static const char *extend(Paths *paths, const char *path, Text step) {
    const char *name = model_text(paths->model, step);
    if (!name) {
        return path;
    }
    if (map_get(&paths->uses, (uint64_t)step) == 1) {
        name = folded_copy(&paths->arena, name);
    }

    uint64_t key = hash_add((uintptr_t)path, name, strlen(name));
    if (!map_get(&paths->known, key)) {
        const char *longer = arena_format(&paths->arena, "%s%s%s", path, *path ? " / " : "", name);
        map_put(&paths->known, key, (uintptr_t)longer);
    }
    return (const char *)(uintptr_t)map_get(&paths->known, key);
}

static const char *labels_from(Paths *paths, Id id, int depth) {
    static const char root[] = "";
    size_t place = map_get(&paths->places, (uint64_t)id);
    if (!place || depth > MOST_DEPTH) {
        return root;
    }

    PathNode *node = &paths->nodes.items[place - 1];
    if (!node->path) {
        node->path = extend(paths, labels_from(paths, node->parent, depth + 1), node->label);
    }
    return node->path;
}

const char *path_of(Paths *paths, const EventRow *event) {
    const char *around = labels_from(paths, event->parent, 0);
    if (!*around && event->kind != EVENT_LABEL) {
        around = extend(paths, around, event->label);
    }
    return extend(paths, around, event->name);
}
