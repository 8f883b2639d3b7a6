#include "analysis/events/forest.h"

#include "analysis/events/cells.h"
#include "base/hash.h"

enum {
    MOST_EVENTS = 200000,
    DEEPEST = 256, // ends the walk up from an event whose parents form a ring
};

static int by_start(const void *left, const void *right) {
    const EventRow *one = &((const Node *)left)->event;
    const EventRow *other = &((const Node *)right)->event;
    if (one->start_ns == other->start_ns) {
        return ORDER(one->id, other->id);
    }
    return one->start_ns == MISSING || other->start_ns == MISSING
               ? ORDER(other->start_ns, one->start_ns)
               : ORDER(one->start_ns, other->start_ns);
}

// Draws come second, so that it is they that are missing from a forest that is cut short.
static void load(Forest *forest, const Selection *selection, uint32_t kinds) {
    Scan scan = selection_event_scan(selection, kinds, 0);
    each_scanned (EventRow, event, selection->model, &scan) {
        if (forest->nodes.count > MOST_EVENTS) {
            forest->cut_short = true;
            return;
        }
        if (selection_has_event(selection, event)) {
            array_add(&forest->nodes, (Node){.event = *event});
        }
    }
}

static void find_parents(Forest *forest) {
    Node *nodes = forest->nodes.items;
    Map places = {0};
    for (size_t place = 1; place < forest->nodes.count; place++) {
        map_put(&places, (uint64_t)nodes[place].event.id, place);
    }
    array_each (node, &forest->nodes) {
        node->parent = (size_t)map_get(&places, (uint64_t)node->event.parent);
        nodes[node->parent].holds_events = true;
    }
    map_free(&places);
}

static void find_targets(Forest *forest, Model *model) {
    Lookup attachments = lookup_by(model, AttachmentRow, state);
    array_each (node, &forest->nodes) {
        const Node *pass = node;
        for (int depth = 0; depth < DEEPEST && pass->parent && pass->event.kind != EVENT_PASS;
             depth++) {
            pass = &forest->nodes.items[pass->parent];
        }
        node->target = target_of(&attachments, &pass->event);
    }
    lookup_free(&attachments);
}

// What only holds other events gives way to them, unless the grouping is by its kind.
static bool gives_way(const Node *node, Grouping grouping) {
    const uint32_t batches = KIND_BIT(EVENT_SUBMIT) | KIND_BIT(EVENT_COMMAND_BUFFER);
    uint32_t kind = KIND_BIT(node->event.kind);
    if (grouping == BY_MARKER) {
        return node->holds_events && (kind & batches);
    }
    return grouping != BY_COMMAND_BUFFER &&
           (!(kind & WORK_KINDS) || (node->holds_events && node->event.kind == EVENT_PASS));
}

static void skip_parents_that_give_way(Forest *forest, Grouping grouping) {
    const Node *nodes = forest->nodes.items;
    array_each (node, &forest->nodes) {
        for (int depth = 0;
             depth < DEEPEST && node->parent && gives_way(&nodes[node->parent], grouping);
             depth++) {
            node->parent = nodes[node->parent].parent;
        }
    }
}

static void show_matches(Forest *forest, Sieve *sieve, Grouping grouping) {
    Node *nodes = forest->nodes.items;
    for (size_t place = 1; place < forest->nodes.count; place++) {
        if (!gives_way(&nodes[place], grouping) && sieve_passes(sieve, &nodes[place].event)) {
            for (size_t above = place; above && !nodes[above].shown; above = nodes[above].parent) {
                nodes[above].shown = true;
            }
        }
    }
}

static size_t group_for(Forest *forest, Map *groups, const EventRow *event, Grouping grouping) {
    uint64_t state = grouping == BY_STATE && event->pipeline ? event->state : 0;
    uint64_t key = hash_add_number((uint64_t)event->pipeline, state);
    if (!map_get(groups, key)) {
        EventRow group = {
            .kind = EVENT_GROUP,
            .pipeline = event->pipeline,
            .state = state,
            .start_ns = event->start_ns,
            .duration_ns = MISSING,
        };
        map_put(groups, key, forest->nodes.count);
        array_add(&forest->nodes, (Node){.event = group, .shown = true});
    }
    return (size_t)map_get(groups, key);
}

static void gather_in_groups(Forest *forest, Grouping grouping) {
    Map groups = {0};
    size_t count = forest->nodes.count;
    for (size_t place = 1; place < count; place++) {
        Node node = forest->nodes.items[place];
        if (!node.shown || node.parent) {
            continue;
        }

        size_t parent = group_for(forest, &groups, &node.event, grouping);
        EventRow *group = &forest->nodes.items[parent].event;
        forest->nodes.items[place].parent = parent;
        group->estimated |= node.event.estimated == true;
        if (node.event.duration_ns >= 0) {
            group->duration_ns = add_clamped(larger(group->duration_ns, 0), node.event.duration_ns);
        }
    }
    map_free(&groups);
}

static void link_children(Forest *forest) {
    Node *nodes = forest->nodes.items;
    for (size_t place = forest->nodes.count; --place > 0;) {
        if (nodes[place].shown) {
            Node *parent = &nodes[nodes[place].parent];
            nodes[place].next_sibling = parent->first_child;
            parent->first_child = place;
            parent->children++;
        }
    }
}

Forest forest_grow(Sieve *sieve, Grouping grouping) {
    Forest forest = {0};
    array_add(&forest.nodes, (Node){0});
    load(&forest, sieve->selection, ~KIND_BIT(EVENT_DRAW));
    load(&forest, sieve->selection, KIND_BIT(EVENT_DRAW));
    qsort(forest.nodes.items + 1, forest.nodes.count - 1, sizeof(Node), by_start);

    find_parents(&forest);
    find_targets(&forest, sieve->selection->model);
    skip_parents_that_give_way(&forest, grouping);
    show_matches(&forest, sieve, grouping);
    if (grouping == BY_PIPELINE || grouping == BY_STATE) {
        gather_in_groups(&forest, grouping);
    }
    link_children(&forest);
    return forest;
}
