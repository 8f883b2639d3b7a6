#include "analysis/memory/point.h"

#include "analysis/memory/levels.h"
#include "analysis/memory/snapshots.h"
#include "base/parse.h"
#include "base/units.h"

#include <inttypes.h>

// Frees the levels.
static int64_t peak_between(Levels *levels, int64_t first, int64_t last) {
    Level samples[2];
    levels_sample(levels, (int64_t[]){first, last}, 2, samples);
    levels_free(levels);
    return samples[1].peak_ns;
}

// From when the most is first allocated until some of it is freed; all the run if nothing ever is.
static Range most_allocated(const Scope *scope) {
    Levels levels = {0};
    each_row (AllocationRow, allocation, scope->model) {
        if (scope_has(scope, allocation->heap)) {
            levels_add(&levels, allocation->start_ns, allocation->end_ns, allocation->size);
        }
    }

    int64_t last = scope->times.last;
    int64_t first = peak_between(&levels, scope->times.first, last);
    each_row (AllocationRow, allocation, scope->model) {
        if (allocation->end_ns > first && scope_has(scope, allocation->heap)) {
            last = smaller(last, allocation->end_ns - 1);
        }
    }
    return range_of(first, last);
}

// An allocation is empty when it is made, so the peak is when the most memory is also fullest.
static int64_t find_peak(const Scope *scope) {
    Range plateau = most_allocated(scope);
    Levels levels = {0};
    each_row (ResourceRow, resource, scope->model) {
        bool meets = resource->start_ns <= plateau.last &&
                     (resource->end_ns == MISSING || resource->end_ns > plateau.first);
        if (meets && scope_has_resource(scope, resource)) {
            // The extra byte makes resources of unknown size count too.
            levels_add(&levels, resource->start_ns, resource->end_ns,
                       known_bytes(resource->size) + 1);
        }
    }
    int64_t fullest = peak_between(&levels, plateau.first, plateau.last);

    // Up to the next release, things are only bound and named.
    int64_t settled = plateau.last;
    each_row (ResourceRow, resource, scope->model) {
        if (resource->end_ns > fullest && scope_has_resource(scope, resource)) {
            settled = smaller(settled, resource->end_ns - 1);
        }
    }
    each_row (BindingRow, binding, scope->model) {
        fullest = binding->start_ns <= settled ? larger(fullest, binding->start_ns) : fullest;
    }
    return fullest;
}

static bool find_frame(const Scope *scope, int64_t number, int64_t *time_ns) {
    array_each (frame, &scope->frames) {
        if ((*frame)->number == number) {
            *time_ns = frame_end_time(*frame);
            return true;
        }
    }

    Error *error = scope->question->error;
    const Arguments *arguments = scope->question->arguments;
    if (argument_text(arguments, "frames") || argument_text(arguments, "time")) {
        return fail(error, "frame %" PRId64 " is not among those chosen.", number);
    }
    if (scope->frames.count == 0) {
        error_set_cause(error, "%s has no frames.", model_name(scope->model));
        return suggest(error, "Name a time, such as 2.5s, or a snapshot.");
    }
    return fail(error, "%s has no frame %" PRId64 ": its last is %" PRId64 ".",
                model_name(scope->model), number, (*array_last(&scope->frames))->number);
}

static bool find_snapshot(const Scope *scope, const char *name, int64_t *time_ns) {
    Snapshots snapshots = snapshots_of(scope->model, &scope->report->arena);
    size_t matches = 0;
    array_each (snapshot, &snapshots) {
        if (strcmp(snapshot->name, name) == 0) {
            *time_ns = snapshot->time_ns;
            matches++;
        }
    }
    array_free(&snapshots);

    if (matches > 1) {
        report_note(scope->report, "%zu snapshots are called '%s'; this is the last.", matches,
                    name);
    }
    if (matches == 0) {
        Error *error = scope->question->error;
        error_set_cause(error, "%s has no snapshot called '%s'.", model_name(scope->model), name);
        error_set_cure(error,
                       "A POINT is start, end, peak, frame:N, a time such as 2.5s, or a name "
                       "from: strobo memory FILE snapshots");
    }
    return matches > 0;
}

static bool check_time(const Scope *scope, const Point *point) {
    int64_t last = scope->end_ns;
    return point->time_ns <= last ||
           fail(scope->question->error, "%s ends at %s, before %s.", model_name(scope->model),
                format_duration(last).text, point->text);
}

bool argument_point(const Scope *scope, const char *option, const char *fallback, Point *point) {
    const char *given = argument_text(scope->question->arguments, option);
    const char *text = given ? given : fallback;
    int64_t number;
    *point = (Point){.text = text};

    if (strcmp(text, "start") == 0) {
        point->time_ns = scope->times.first;
        return true;
    }
    if (strcmp(text, "end") == 0) {
        point->time_ns = scope->times.last;
        return true;
    }
    if (strcmp(text, "peak") == 0) {
        point->time_ns = find_peak(scope);
        return true;
    }
    if (starts_with(text, "frame:") && parse_count(text + strlen("frame:"), &number)) {
        return find_frame(scope, number, &point->time_ns);
    }
    if (parse_duration(text, &point->time_ns)) {
        return check_time(scope, point);
    }
    const char *name = starts_with(text, "snapshot:") ? text + strlen("snapshot:") : text;
    return find_snapshot(scope, name, &point->time_ns);
}

bool argument_span(const Scope *scope, Point *from, Point *to) {
    if (!argument_point(scope, "from", "start", from) || !argument_point(scope, "to", "end", to)) {
        return false;
    }
    if (from->time_ns > to->time_ns) {
        Error *error = scope->question->error;
        error_set_cause(error, "%s, at %s, comes after %s, at %s.", from->text,
                        format_duration(from->time_ns).text, to->text,
                        format_duration(to->time_ns).text);
        return suggest(error, "Give the earlier point to --from.");
    }
    return true;
}

Table *add_points_table(Report *report) {
    static const Column columns[] = {
        {"role", "", UNIT_TEXT},
        {"point", "Point", UNIT_TEXT},
        {"time_ns", "Time", UNIT_TIME},
        {"frame", "Frame", UNIT_COUNT},
        {0},
    };
    return report_add_table(report, &(Table){.key = "points", .columns = columns});
}

void add_point(Table *table, const Scope *scope, const char *role, Point point) {
    table_add(table, text_cell(role), text_cell(point.text), integer_cell(point.time_ns),
              integer_cell(scope_frame_at(scope, point.time_ns)));
}
