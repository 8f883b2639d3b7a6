// Frames, CPU threads and GPU queues in a window, laid out in rows so that nothing hides anything.
#include "analysis/timeline/levels.h"
#include "analysis/timeline/tracks.h"
#include "analysis/timeline/window.h"

#include <inttypes.h>

enum {
    MAX_ROWS = 256 // in one band; what overlaps more deeply shares the last
};

static void merge_frames(Merger *merger, const Frames *frames) {
    array_each (frame, frames) {
        Span span = frame_span(*frame);
        if ((*frame)->start_ns != MISSING && spans_meet(span, merger->span)) {
            Piece piece = piece_alone(0, BAND_FRAMES, span);
            piece.id = (*frame)->id;
            piece.kind = (*frame)->number;
            merger_add(merger, &piece);
        }
    }
}

static int by_lane(const Piece *left, const Piece *right) {
    int order = ORDER(left->track, right->track);
    return order ? order : ORDER(left->band, right->band);
}

// Of two that start together the longer comes first, and so lies above what it holds.
static int by_lane_and_time(const void *first, const void *second) {
    const Piece *left = first;
    const Piece *right = second;
    int order = by_lane(left, right);
    order = order ? order : ORDER(left->span.start, right->span.start);
    order = order ? order : ORDER(right->span.end, left->span.end);
    return order ? order : ORDER(left->id, right->id);
}

typedef struct {
    int64_t ends[MAX_ROWS];
    int count;
} RowEnds;

// The first row that is free. An overlap of half a cell cannot be seen, and does not count.
static int take_row(RowEnds *rows, const Piece *piece, int shift) {
    int row = 0;
    while (row < rows->count && row < MAX_ROWS - 1 && rows->ends[row] > piece->span.start) {
        row++;
    }

    int64_t cell = INT64_C(1) << shift;
    rows->ends[row] =
        piece_is_narrow(piece, shift) ? piece->span.start : piece->span.end - cell / 2;
    rows->count += row == rows->count;
    return row;
}

static const char *name_of(Report *report, Model *model, const Piece *piece) {
    return piece->band == BAND_FRAMES ? arena_format(&report->arena, "Frame %" PRId64, piece->kind)
                                      : model_text(model, piece->name);
}

static const char *kind_of(Model *model, const Piece *piece) {
    switch (piece->band) {
    case BAND_FRAMES:
        return "frame";
    case BAND_ZONES:
        return "zone";
    case BAND_CALLS:
        return model_text(model, piece->kind);
    default:
        return event_kind_name(piece->kind);
    }
}

static void add_pieces(Report *report, Model *model, Pieces *pieces, int shift) {
    static const Column columns[] = {
        {"track", "Track", UNIT_PLAIN},
        {"band", "Band", UNIT_TEXT},
        {"row", "Row", UNIT_PLAIN},
        {"start_ns", "Start", UNIT_TIME},
        {"duration_ns", "Duration", UNIT_DURATION},
        {"count", "Count", UNIT_COUNT},
        {"total_ns", "Total", UNIT_DURATION},
        {"id", "Id", UNIT_PLAIN},
        {"call", NULL, UNIT_PLAIN},
        {"kind", "Kind", UNIT_TEXT},
        {"name", "Name", UNIT_TEXT},
        {0},
    };
    Table *table = report_add_table(report, &(Table){.key = "pieces", .columns = columns});
    array_sort(pieces, by_lane_and_time);

    RowEnds rows = {0};
    array_each (piece, pieces) {
        if (piece != pieces->items && by_lane(piece - 1, piece)) {
            rows.count = 0;
        }
        table_add(table, id_cell(piece->track), text_cell(band_name((Band)piece->band)),
                  integer_cell(take_row(&rows, piece, shift)), integer_cell(piece->span.start),
                  integer_cell(piece->span.end - piece->span.start), integer_cell(piece->count),
                  integer_cell(piece->total_ns), id_cell(piece->id), id_cell(piece->call),
                  text_cell(kind_of(model, piece)), text_cell(name_of(report, model, piece)));
    }
}

static bool lay_out(const Question *question, Selection *selection) {
    Window window;
    if (!window_make(&window, question)) {
        return false;
    }

    Merger merger = {.span = window.span,
                     .shift = cell_shift(window.span.end - window.span.start, window.width)};
    Frames frames = selection_frames_near(selection, window.span);
    merge_frames(&merger, &frames);
    merge_window(question->model, &merger);
    Pieces pieces = merger_finish(&merger);

    add_tracks(question->report, selection);
    add_pieces(question->report, question->model, &pieces, merger.shift);
    array_free(&pieces);
    return true;
}

static bool answer(const Question *question) {
    return answer_about_selection(question, lay_out);
}

const View timeline_view = {
    .name = "timeline",
    .summary = "threads and queues over time, with what is too small to see merged",
    .options = (const Option[]){WINDOW_OPTIONS, WIDTH_OPTION, {0}},
    .answer = answer,
};
