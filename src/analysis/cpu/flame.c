// The call tree of a stretch of time, laid out as a flame graph with a root for each thread.
#include "analysis/cpu/profile.h"
#include "analysis/names.h"
#include "base/hash.h"

enum {
    NARROWEST_PART = 2000, // of the whole
    DEEPEST_PATH = 512,
};

// Children are linked by their places, of which 0 is the root's.
typedef struct {
    const char *name;
    const CpuPathRow *path; // NULL for a thread, and for time without a stack
    int64_t total_ns;
    int64_t running_ns;
    size_t first_child;
    size_t next_sibling;
} Node;

typedef struct {
    Model *model;
    Report *report;
    Array(Node) nodes;
    Map places; // by parent and identity
} Tree;

// A new one has no name yet.
static size_t child_of(Tree *tree, size_t parent, uint64_t identity, const Group *part) {
    uint64_t key = hash_add_number(parent + 1, identity);
    size_t place = (size_t)map_get(&tree->places, key);
    if (!place) {
        place = tree->nodes.count;
        array_add(&tree->nodes, (Node){.next_sibling = tree->nodes.items[parent].first_child});
        tree->nodes.items[parent].first_child = place;
        map_put(&tree->places, key, place);
    }

    Node *node = &tree->nodes.items[place];
    node->total_ns = add_clamped(node->total_ns, part->total_ns);
    node->running_ns =
        add_clamped(node->running_ns, part->third == THREAD_RUNNING ? part->total_ns : 0);
    return place;
}

static void add_part(Tree *tree, const Group *part) {
    Arena *arena = &tree->report->arena;
    const CpuPathRow *paths[DEEPEST_PATH];
    size_t depth = 0;
    for (const CpuPathRow *path = model_find(tree->model, CpuPathRow, part->second);
         path && depth < DEEPEST_PATH; path = path_parent(tree->model, path)) {
        paths[depth++] = path;
    }

    size_t place = child_of(tree, 0, (uint64_t)part->first, part);
    Node *node = &tree->nodes.items[place];
    node->name = node->name ? node->name : cpu_thread_name(tree->model, part->first, arena);
    if (depth == 0) {
        place = child_of(tree, place, (uint64_t)part->third, part);
        tree->nodes.items[place].name = part->third == THREAD_WAITING ? "[waits without a stack]"
                                        : part->third == THREAD_PREEMPTED ? "[preempted]"
                                                                          : "[unknown]";
    }

    while (depth-- > 0) {
        place = child_of(tree, place, (uint64_t)paths[depth]->id, part);
        tree->nodes.items[place].path = paths[depth];
    }
}

static int by_total(const void *left, const void *right) {
    const Node *one = left;
    const Node *other = right;
    int order = ORDER(other->total_ns, one->total_ns);
    return order ? order : ORDER(one->next_sibling, other->next_sibling);
}

static void add_node(Tree *tree, Table *table, const Node *node, int64_t depth, int64_t offset_ns) {
    Model *model = tree->model;
    const CpuPathRow *path = node->path;
    table_add(table, integer_cell(depth),
              text_cell(path ? path_name(model, path, &tree->report->arena) : node->name),
              integer_cell(node->total_ns), share_cell(node->total_ns, tree->nodes.items->total_ns),
              integer_cell(node->running_ns), integer_cell(offset_ns),
              name_cell(model, path ? path->module : 0), name_cell(model, path ? path->file : 0),
              integer_cell(path ? path->internal : MISSING));
}

static void add_children(Tree *tree, Table *table, const Node *parent, int64_t depth,
                         int64_t offset_ns) {
    Array(Node) children = {0};
    for (size_t place = parent->first_child; place; place = tree->nodes.items[place].next_sibling) {
        if (tree->nodes.items[place].total_ns > tree->nodes.items->total_ns / NARROWEST_PART) {
            array_add(&children, tree->nodes.items[place]);
        }
    }
    array_sort(&children, by_total);

    array_each (child, &children) {
        add_node(tree, table, child, depth, offset_ns);
        add_children(tree, table, child, depth + 1, offset_ns);
        offset_ns = add_clamped(offset_ns, child->total_ns);
    }
    array_free(&children);
}

static bool draw_flame(const Question *question, Selection *selection) {
    static const Column columns[] = {
        {"depth", "Depth", UNIT_PLAIN},
        {"name", "Function", UNIT_TEXT},
        {"total_ns", "Time", UNIT_DURATION},
        {"share", "Share", UNIT_SHARE},
        {"running_ns", "Running", UNIT_DURATION},
        {"offset_ns", NULL, UNIT_DURATION},
        {"module", NULL, UNIT_TEXT},
        {"file", NULL, UNIT_TEXT},
        {"internal", NULL, UNIT_FLAG},
        {0},
    };
    CpuScope scope;
    if (!cpu_scope_asked(&scope, question, selection)) {
        return false;
    }
    selection_make_exact(selection, question);

    Coverage time = time_of_selection(selection);
    Tally profile = cpu_profile(&scope, &time);
    Tree tree = {.model = question->model, .report = question->report};
    array_add(&tree.nodes, (Node){.total_ns = larger(tally_sum(&profile).total_ns, 0)});
    array_each (part, &profile.groups) {
        add_part(&tree, part);
    }

    Table *table = report_add_table(question->report, &(Table){.key = "flame", .columns = columns});
    add_children(&tree, table, tree.nodes.items, 0, 0);

    array_free(&tree.nodes);
    map_free(&tree.places);
    tally_free(&profile);
    coverage_free(&time);
    cpu_scope_free(&scope);
    return true;
}

static bool answer(const Question *question) {
    return answer_about_selection(question, draw_flame);
}

const View flame_view = {
    .name = "flame",
    .summary = "the CPU's call tree, as the rows of a flame graph",
    .options = (const Option[]){THREAD_OPTION, {0}},
    .answer = answer,
};
