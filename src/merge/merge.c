#include "merge/merge.h"

#include "analysis/run.h"
#include "base/parse.h"
#include "merge/rows.h"

#include <inttypes.h>

// The first trace's `meta` stands for all, but for these. The `clock` must also be true of all.
static const char *const own_keys[] = {"duration_ns", "clock_origin_ns", "clock", "merged_files"};

void merge_align(MergeInputs *inputs) {
    int64_t earliest = 0;
    array_each (input, inputs) {
        input->alignment = align_with(inputs->items[0].model, input->model);
        earliest = smaller(earliest, input->alignment.offset_ns);
    }
    array_each (input, inputs) {
        input->alignment.offset_ns = add_clamped(input->alignment.offset_ns, -earliest);
    }
}

static bool stands_for_all(const char *key) {
    for (size_t index = 0; index < COUNT_OF(own_keys); index++) {
        if (strcmp(key, own_keys[index]) == 0) {
            return false;
        }
    }
    return !starts_with(key, "file.");
}

static void write_file_meta(TraceWriter *writer, size_t number, const char *key,
                            const char *value) {
    Arena arena = {0};
    trace_write_meta(writer, arena_format(&arena, "file.%zu.%s", number, key), "%s", value);
    arena_free(&arena);
}

static void copy_meta(TraceWriter *writer, Model *model, size_t number) {
    each_row (MetaRow, meta, model) {
        const char *key = model_text(model, meta->key);
        const char *value = model_text(model, meta->value);
        if (key && value) {
            write_file_meta(writer, number, key, value);
        }
        if (key && value && number == 1 && stands_for_all(key)) {
            trace_write_meta(writer, key, "%s", value);
        }
    }
}

static void describe_input(TraceWriter *writer, const MergeInput *input, size_t number) {
    Arena arena = {0};
    const Alignment *alignment = &input->alignment;
    const char *name = last_part_of_path(model_name(input->model));
    copy_meta(writer, input->model, number);
    write_file_meta(writer, number, "name", name);
    write_file_meta(writer, number, "aligned_by", alignment_method_name(alignment->method));
    write_file_meta(writer, number, "offset_ns",
                    arena_format(&arena, "%" PRId64, alignment->offset_ns));
    if (alignment->uncertainty_ns != MISSING) {
        write_file_meta(writer, number, "uncertainty_ns",
                        arena_format(&arena, "%" PRId64, alignment->uncertainty_ns));
    }

    if (alignment->method != ALIGNED_BY_CLOCK) {
        trace_write_notice(writer, 0, "alignment",
                           arena_format(&arena, "%s was aligned %s.", name,
                                        alignment_in_words(&arena, alignment)));
    }
    if (run_damage(input->model, &arena)) {
        trace_write_notice(writer, 0, "missing",
                           arena_format(&arena, "%s was damaged or incomplete when merged.", name));
    }
    arena_free(&arena);
}

static void describe_whole(TraceWriter *writer, const MergeInputs *inputs) {
    const MergeInput *first = inputs->items;
    const char *clock = model_meta(first->model, "clock");
    int64_t origin = clock_origin(first->model);
    int64_t duration = 0;
    array_each (input, inputs) {
        duration =
            larger(duration, add_clamped(input->alignment.offset_ns, run_duration(input->model)));
        clock = input->alignment.method == ALIGNED_BY_CLOCK ? clock : NULL;
    }

    trace_write_meta(writer, "merged_files", "%zu", inputs->count);
    trace_write_meta(writer, "duration_ns", "%" PRId64, duration);
    if (origin != MISSING) {
        trace_write_meta(writer, "clock_origin_ns", "%" PRId64,
                         origin - first->alignment.offset_ns);
    }
    if (clock) {
        trace_write_meta(writer, "clock", "%s", clock);
    }
}

bool merge_write(const MergeInputs *inputs, int descriptor, Progress *progress, Error *error) {
    Destination destination = {.writer = trace_writer_create(descriptor)};
    bool fits = true;
    for (size_t index = 0; fits && index < inputs->count; index++) {
        const MergeInput *input = &inputs->items[index];
        fits = copy_rows(&destination, input->model, input->alignment.offset_ns);
        describe_input(destination.writer, input, index + 1);
        if (progress) {
            progress((double)(index + 1) / (double)inputs->count);
        }
    }
    describe_whole(destination.writer, inputs);

    return trace_writer_close(destination.writer, error) &&
           (fits || fail(error, "the files hold more processes than one trace has ids for."));
}
