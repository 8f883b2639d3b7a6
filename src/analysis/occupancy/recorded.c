#include "analysis/occupancy/recorded.h"

#include "analysis/code/stages.h"
#include "model/cursor.h"

Waves read_waves(Model *model, Range times, const ShaderFilter *filter) {
    Waves waves = {0};
    each_scanned (WaveRow, row, model, &(Scan){.times = times}) {
        if (row->start_ns != MISSING && row->duration_ns >= 0 && row->weight > 0 &&
            filter_passes(filter, row->pipeline, row->stage)) {
            Wave wave = {(int64_t)cursor_row_number(&row_cursor) + 1, *row,
                         span_of(row->start_ns, row->duration_ns)};
            wave.row.duration_ns = wave.span.end - wave.span.start;
            array_add(&waves, wave);
        }
    }
    return waves;
}

void keep_selected_waves(Waves *waves, const Selection *selection) {
    size_t kept = 0;
    array_each (wave, waves) {
        if (selection_has_frame(selection, wave->row.frame)) {
            waves->items[kept++] = *wave;
        }
    }
    waves->count = kept;
}

Span nearest_burst(Model *model, const ShaderFilter *filter, int64_t time) {
    Waves all = read_waves(model, (Range){0}, filter);
    const Wave *nearest = all.items;
    array_each (wave, &all) {
        nearest =
            llabs(wave->span.start - time) < llabs(nearest->span.start - time) ? wave : nearest;
    }

    Span burst = nearest ? nearest->span : (Span){0};
    array_each (wave, &all) {
        if (wave->row.frame == nearest->row.frame) {
            burst = span_around(burst, wave->span);
        }
    }
    array_free(&all);
    return burst;
}

Span burst_of_frames(const Question *question, const ShaderFilter *filter) {
    Selection selection;
    Span burst = {0};
    if (selection_make_quietly(&selection, question)) {
        Waves waves = read_waves(question->model, (Range){0}, filter);
        keep_selected_waves(&waves, &selection);
        array_each (wave, &waves) {
            burst = span_extended(burst, wave->span);
        }
        array_free(&waves);
    }
    selection_free(&selection);
    return burst;
}

bool are_estimated(const Waves *waves) {
    array_each (wave, waves) {
        if (wave->row.estimated == true) {
            return true;
        }
    }
    return false;
}

void note_wave_basis(Report *report, Model *model, const Waves *waves) {
    bool is_sampled = false;
    bool is_nested = false;
    array_each (wave, waves) {
        is_sampled |= wave->row.weight > 1;
        is_nested = is_nested || is_invoked_by_rays(model, wave->row.stage);
    }

    if (is_sampled) {
        report_note(report, "Waves are sampled: each that was recorded stands for several.");
    }
    if (are_estimated(waves)) {
        report_note(report, "The times of these waves are estimated: they were fitted to the time "
                            "of their submission.");
    }
    if (is_nested) {
        report_note(report, "A wave that traces rays stays in flight while those of the shaders "
                            "that it invokes run.");
    }
    if (waves->count == 0) {
        report_note(report, "No waves were recorded here. They come from --capture shaders.");
    }
}
