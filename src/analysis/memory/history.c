// The `resource` view: all that is known of one resource or allocation.
#include "analysis/memory/lives.h"
#include "analysis/names.h"
#include "analysis/require.h"
#include "model/cursor.h"

typedef struct {
    Life life;
    Id parent;
    uint64_t state;
    bool estimated;
} Subject;

typedef struct {
    int64_t time_ns;
    const char *action;
    const BindingRow *binding;
    const char *name;
    size_t arrival; // breaks ties
} Happening;

typedef Array(Happening) History;

static bool find_subject(const Question *question, Subject *subject) {
    int64_t id = MISSING;
    if (!argument_count(question->arguments, "id", &id, question->error)) {
        return false;
    }

    Model *model = question->model;
    const ResourceRow *resource = model_find(model, ResourceRow, id);
    const AllocationRow *allocation = model_find(model, AllocationRow, id);
    if (resource) {
        *subject = (Subject){resource_life(model, resource), resource->parent, resource->state,
                             resource->estimated == true};
        return true;
    }
    if (allocation) {
        *subject =
            (Subject){.life = allocation_life(model, allocation), .state = allocation->state};
        return true;
    }

    if (id == MISSING) {
        error_set_cause(question->error, "the resource view needs --id.");
    } else {
        fail_for_lack_of(question, "resource", id);
    }
    return suggest(question->error, "Find ids with: strobo memory FILE resources");
}

static void add_facts(const Scope *scope, const Subject *subject) {
    static const Column columns[] = {
        {"id", "Id", UNIT_PLAIN},
        {"kind", "Kind", UNIT_TEXT},
        {"name", "Name", UNIT_TEXT},
        {"size", "Size", UNIT_BYTES},
        {"device", "Device", UNIT_PLAIN},
        {"parent", "Inside", UNIT_PLAIN},
        {"implicit", NULL, UNIT_FLAG},
        {"estimated", NULL, UNIT_FLAG},
        {"start_ns", "Made", UNIT_TIME},
        {"end_ns", "Destroyed", UNIT_TIME},
        {0},
    };
    const Life *life = &subject->life;
    Table *table = report_add_table(
        scope->report, &(Table){.key = "resource", .columns = columns, .shape = SHAPE_FACTS});
    table_add(table, id_cell(life->id), text_cell(life->kind), text_cell(life->name),
              integer_cell(life->size), id_cell(life->device), id_cell(subject->parent),
              integer_cell(life->implicit), integer_cell(subject->estimated),
              integer_cell(life->start_ns), integer_cell(life->end_ns));

    if (life->implicit) {
        report_note(scope->report, "It is implicit: the runtime made it, not the program.");
    }
    if (subject->estimated) {
        report_note(scope->report, "Its size is an estimate.");
    }
}

// A state's rows may be in the trace more than once.
static void add_description(const Scope *scope, uint64_t state) {
    static const Column columns[] = {
        {"key", "Property", UNIT_TEXT}, {"value", "Value", UNIT_TEXT}, {0}};
    Table *table =
        report_add_table(scope->report, &(Table){.key = "description", .columns = columns});

    Map seen = {0};
    each_scanned (StateRow, row, scope->model, NULL) {
        if (state && row->hash == state && !map_get(&seen, (uint64_t)row->key)) {
            map_put(&seen, (uint64_t)row->key, true);
            table_add(table, name_cell(scope->model, row->key),
                      name_cell(scope->model, row->value));
        }
    }
    map_free(&seen);
}

static void note_happening(History *history, Happening happening) {
    happening.arrival = history->count;
    if (happening.time_ns != MISSING) {
        array_add(history, happening);
    }
}

// Fills `memories` with the allocations that it was ever bound to.
static void gather_bindings(History *history, Model *model, const Life *life, Map *memories) {
    each_row (BindingRow, binding, model) {
        if (binding->resource != life->id && binding->allocation != life->id) {
            continue;
        }
        const ResourceRow *other = binding->resource == life->id
                                       ? NULL
                                       : model_find(model, ResourceRow, binding->resource);
        const AllocationRow *memory = model_find(model, AllocationRow, binding->allocation);
        const char *name = other ? model_text(model, other->name) : NULL;

        map_put(memories, (uint64_t)binding->allocation, true);
        note_happening(history, (Happening){binding->start_ns, "bind", binding, name, 0});
        if (binding->end_ns != life->end_ns) {
            bool freed = memory && memory->end_ns == binding->end_ns;
            note_happening(history, (Happening){binding->end_ns, freed ? "memory freed" : "unbind",
                                                binding, name, 0});
        }
    }
}

static History gather_history(Model *model, const Life *life) {
    History history = {0};
    Map memories = {0};
    note_happening(&history, (Happening){.time_ns = life->start_ns, .action = "create"});
    gather_bindings(&history, model, life, &memories);

    each_scanned (RenameRow, renaming, model, NULL) {
        if (renaming->object == life->id) {
            note_happening(&history, (Happening){.time_ns = renaming->time_ns,
                                                 .action = "name",
                                                 .name = model_text(model, renaming->name)});
        }
    }
    each_scanned (MemoryEventRow, event, model, NULL) {
        bool on_its_memory =
            map_get(&memories, (uint64_t)event->object) && ALIVE_AT(life, event->time_ns);
        if (event->object == life->id || on_its_memory) {
            note_happening(&history, (Happening){.time_ns = event->time_ns,
                                                 .action = model_text(model, event->action)});
        }
    }

    note_happening(&history, (Happening){.time_ns = life->end_ns, .action = "destroy"});
    map_free(&memories);
    return history;
}

static int compare_happenings(const void *left_item, const void *right_item) {
    const Happening *left = left_item;
    const Happening *right = right_item;
    int order = ORDER(left->time_ns, right->time_ns);
    return order ? order : ORDER(left->arrival, right->arrival);
}

static void add_history(const Scope *scope, const Life *life) {
    static const Column columns[] = {
        {"time_ns", "Time", UNIT_TIME},   {"frame", "Frame", UNIT_COUNT},
        {"action", "Action", UNIT_TEXT},  {"allocation", "Allocation", UNIT_PLAIN},
        {"offset", "Offset", UNIT_COUNT}, {"size", "Size", UNIT_BYTES},
        {"name", "Name", UNIT_TEXT},      {0},
    };
    static const BindingRow unbound = {.offset = MISSING, .size = MISSING};
    Table *table = report_add_table(
        scope->report, &(Table){.key = "history", .title = "History", .columns = columns});

    History history = gather_history(scope->model, life);
    array_sort(&history, compare_happenings);
    history.count = table_limit(table, history.count, scope->question->limit);
    array_each (happening, &history) {
        const BindingRow *binding = happening->binding ? happening->binding : &unbound;
        table_add(table, integer_cell(happening->time_ns),
                  integer_cell(scope_frame_at(scope, happening->time_ns)),
                  text_cell(happening->action), id_cell(binding->allocation),
                  integer_cell(binding->offset), integer_cell(binding->size),
                  text_cell(happening->name));
    }
    array_free(&history);
}

static bool give_resource(const Scope *scope) {
    Subject subject;
    if (!find_subject(scope->question, &subject)) {
        return false;
    }

    add_facts(scope, &subject);
    add_description(scope, subject.state);
    add_history(scope, &subject.life);
    add_stack_frames(scope->report, add_stack_table(scope->report, "stack", "Made by"),
                     scope->model, subject.life.stack);
    return true;
}

static bool answer(const Question *question) {
    return answer_in_scope(question, give_resource);
}

static const Option options[] = {
    {.name = "id", .value = "ID", .help = "the resource or allocation"},
    {0},
};

const View resource_view = {
    .name = "resource",
    .summary = "one resource's description, history and call stack",
    .options = options,
    .answer = answer,
};
