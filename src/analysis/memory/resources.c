#include "analysis/memory/resources.h"

#include "analysis/memory/filter.h"

#define STATUS_CHOICES "unbound|aliased|orphaned"

typedef struct {
    Id heap;
    Id allocation;
    int64_t offset;
} Location;

// A range lies where its buffer or pool does.
static Location locate(const Inventory *inventory, const ResourceRow *resource) {
    Model *model = inventory->scope->model;
    const AllocationRow *pool = model_find(model, AllocationRow, resource->parent);
    if (pool) {
        return (Location){pool->heap, pool->id, resource->offset};
    }

    const BindingRow *binding = standing_of(inventory, resource)->binding;
    const ResourceRow *parent = binding ? NULL : model_find(model, ResourceRow, resource->parent);
    binding = parent ? standing_of(inventory, parent)->binding : binding;

    const AllocationRow *allocation =
        binding ? model_find(model, AllocationRow, binding->allocation) : NULL;
    if (!allocation) {
        return (Location){.offset = MISSING};
    }
    int64_t inside = parent ? known_bytes(resource->offset) : 0;
    return (Location){allocation->heap, allocation->id, known_bytes(binding->offset) + inside};
}

static void add_resource(Table *table, const Inventory *inventory, const ResourceRow *resource) {
    const Scope *scope = inventory->scope;
    Life life = resource_life(scope->model, resource);
    Location location = locate(inventory, resource);
    OriginCells origin = origin_cells(&scope->origins, life.stack, scope->report);

    table_add(table, id_cell(life.id), text_cell(life.kind), text_cell(life.name),
              integer_cell(life.size), id_cell(location.heap), id_cell(location.allocation),
              integer_cell(location.offset), id_cell(resource->parent),
              text_cell(resource_status(inventory, resource)), integer_cell(life.implicit),
              integer_cell(resource->estimated == true), integer_cell(life.start_ns),
              integer_cell(life.end_ns), ORIGIN_CELLS(origin));
    if (resource->estimated == true) {
        report_note(scope->report, "Where a driver does not tell a size, it is an estimate.");
    }
}

void add_ranked_resources(const Inventory *inventory, Ranking *ranking, const char *title) {
    static const Column columns[] = {
        {"id", "Id", UNIT_PLAIN},
        {"kind", "Kind", UNIT_TEXT},
        {"name", "Name", UNIT_TEXT},
        {"size", "Size", UNIT_BYTES},
        {"heap", NULL, UNIT_PLAIN},
        {"allocation", NULL, UNIT_PLAIN},
        {"offset", NULL, UNIT_BYTES},
        {"parent", NULL, UNIT_PLAIN},
        {"status", "Status", UNIT_TEXT},
        {"implicit", "Implicit", UNIT_FLAG},
        {"estimated", "Estimate", UNIT_FLAG},
        {"start_ns", "Made", UNIT_TIME},
        {"end_ns", NULL, UNIT_TIME},
        ORIGIN_COLUMNS,
        {0},
    };
    Table *table = report_add_table(
        inventory->scope->report, &(Table){.key = "resources", .title = title, .columns = columns});
    ranking_finish(ranking, table);
    array_each (ranked, &ranking->best) {
        add_resource(table, inventory, ranked->item);
    }
    array_free(&ranking->best);
}

typedef struct {
    Filter filter;
    int64_t heap;
    int64_t allocation;
    const char *status;
} Search;

static bool read_search(Search *search, const Scope *scope) {
    const Arguments *arguments = scope->question->arguments;
    Error *error = scope->question->error;
    int choice;
    *search = (Search){.status = argument_text(arguments, "only")};
    return filter_read(&search->filter, scope) &&
           argument_count(arguments, "heap", &search->heap, error) &&
           argument_count(arguments, "allocation", &search->allocation, error) &&
           argument_choice(arguments, "only", STATUS_CHOICES, &choice, error);
}

static bool is_sought(const Search *search, const Inventory *inventory,
                      const ResourceRow *resource) {
    if (search->heap || search->allocation) {
        Location location = locate(inventory, resource);
        if ((search->heap && location.heap != search->heap) ||
            (search->allocation && location.allocation != search->allocation)) {
            return false;
        }
    }
    if (search->status) {
        const char *status = resource_status(inventory, resource);
        if (!status || strcmp(status, search->status) != 0) {
            return false;
        }
    }
    Life life = resource_life(inventory->scope->model, resource);
    return filter_passes(&search->filter, &life);
}

static bool give_resources(const Scope *scope) {
    static const Column columns[] = {
        {"count", "Found", UNIT_COUNT}, {"bytes", "Size", UNIT_BYTES}, {0}};
    Point point;
    Search search;
    if (!read_search(&search, scope) || !argument_point(scope, "at", "peak", &point)) {
        return false;
    }

    Inventory inventory = inventory_at(scope, point);
    Ranking ranking = {.limit = scope->question->limit};
    int64_t bytes = 0;
    each_row (ResourceRow, resource, scope->model) {
        if (standing_of(&inventory, resource)->alive && is_sought(&search, &inventory, resource)) {
            ranking_offer(&ranking, resource, resource->size);
            add_bytes(&bytes, is_wrapper(scope->model, resource) ? 0 : resource->size);
        }
    }

    add_inventory_point(&inventory);
    Table *total = report_add_table(
        scope->report, &(Table){.key = "total", .columns = columns, .shape = SHAPE_RECORD});
    table_add(total, integer_cell((int64_t)ranking.offered), integer_cell(bytes));
    add_ranked_resources(&inventory, &ranking, "Resources");
    inventory_free(&inventory);
    return true;
}

static bool answer(const Question *question) {
    return answer_in_scope(question, give_resources);
}

static const Option options[] = {
    AT_OPTION,
    FILTER_OPTIONS,
    {.name = "heap", .value = "ID", .help = "only what lies in this heap"},
    {.name = "allocation", .value = "ID", .help = "only what lies in this allocation"},
    {.name = "only", .value = STATUS_CHOICES, .help = "only resources in this state"},
    DEVICE_OPTION,
    {0},
};

const View resources_view = {
    .name = "resources",
    .summary = "the resources at a point, largest first",
    .options = options,
    .answer = answer,
};
