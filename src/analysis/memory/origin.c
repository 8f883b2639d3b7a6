#include "analysis/memory/origin.h"

#include "analysis/names.h"
#include "base/hash.h"
#include "base/parse.h"

#include <inttypes.h>

static uint64_t hash_add_text(uint64_t hash, const char *text) {
    return text ? hash_add(hash, text, strlen(text)) : hash;
}

static bool shows_before(const StackFrameRow *frame, const StackFrameRow *other) {
    bool internal = frame->internal == true;
    return internal == (other->internal == true) ? frame->depth < other->depth : !internal;
}

// The hashes are sums, because rows come in no set order.
static void add_frame(Origin *origin, Model *model, const StackFrameRow *frame) {
    const char *function = model_text(model, frame->function);
    uint64_t place =
        hash_add_text((uint64_t)frame->depth,
                      function ? function : last_part_of_path(model_text(model, frame->module)));
    origin->functions += hash_add_number(place, function ? 0 : (uint64_t)frame->address);
    origin->lines += hash_add_number(place, (uint64_t)(frame->line ? frame->line : frame->address));

    if (!origin->shown || shows_before(frame, origin->shown)) {
        origin->shown = frame;
    }
}

Origins origins_of(Model *model) {
    Origins origins = {.model = model};
    each_row (StackFrameRow, frame, model) {
        size_t place = (size_t)map_get(&origins.places, (uint64_t)frame->stack);
        if (place == 0 || place > origins.all.count) {
            array_add(&origins.all, (Origin){0});
            place = origins.all.count;
            map_put(&origins.places, (uint64_t)frame->stack, place);
        }
        add_frame(&origins.all.items[place - 1], model, frame);
    }
    return origins;
}

void origins_free(Origins *origins) {
    array_free(&origins->all);
    map_free(&origins->places);
}

Origin origin_of(const Origins *origins, Id stack) {
    size_t place = stack ? (size_t)map_get(&origins->places, (uint64_t)stack) : 0;
    return place ? origins->all.items[place - 1] : (Origin){0};
}

static const char *frame_where(Model *model, const StackFrameRow *frame, Arena *arena) {
    const char *file = last_part_of_path(model_text(model, frame->file));
    const char *module = last_part_of_path(model_text(model, frame->module));
    if (file && frame->line) {
        return arena_format(arena, "%s:%" PRId64, file, frame->line);
    }
    return module ? arena_format(arena, "%s+0x%" PRIx64, module, (uint64_t)frame->address) : file;
}

const char *origin_where(const Origins *origins, Id stack, Arena *arena) {
    const StackFrameRow *frame = origin_of(origins, stack).shown;
    return frame ? frame_where(origins->model, frame, arena) : NULL;
}

OriginCells origin_cells(const Origins *origins, Id stack, Report *report) {
    const StackFrameRow *frame = origin_of(origins, stack).shown;
    if (!frame) {
        return (OriginCells){0};
    }
    return (OriginCells){
        .stack = id_cell(stack),
        .file = name_cell(origins->model, frame->file),
        .line = optional_cell(frame->line),
        .where = text_cell(frame_where(origins->model, frame, &report->arena)),
        .function = name_cell(origins->model, frame->function),
    };
}

Table *add_stack_table(Report *report, const char *key, const char *title) {
    static const Column columns[] = {
        {"stack", "Stack", UNIT_PLAIN}, {"depth", "Depth", UNIT_PLAIN}, {"where", "At", UNIT_TEXT},
        {"function", "In", UNIT_TEXT},  {"file", NULL, UNIT_TEXT},      {"line", NULL, UNIT_PLAIN},
        {"module", NULL, UNIT_TEXT},    {"internal", NULL, UNIT_FLAG},  {0},
    };
    return report_add_table(report, &(Table){.key = key, .title = title, .columns = columns});
}

static int compare_depths(const void *left, const void *right) {
    return ORDER(((const StackFrameRow *)left)->depth, ((const StackFrameRow *)right)->depth);
}

void add_stack_frames(Report *report, Table *table, Model *model, Id stack) {
    Array(StackFrameRow) frames = {0};
    each_row (StackFrameRow, frame, model) {
        if (stack && frame->stack == stack) {
            array_add(&frames, *frame);
        }
    }
    array_sort(&frames, compare_depths);

    array_each (frame, &frames) {
        table_add(table, id_cell(stack), integer_cell(frame->depth),
                  text_cell(frame_where(model, frame, &report->arena)),
                  name_cell(model, frame->function), name_cell(model, frame->file),
                  optional_cell(frame->line), name_cell(model, frame->module),
                  integer_cell(frame->internal == true));
    }
    array_free(&frames);
}
