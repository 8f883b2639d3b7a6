#include "analysis/timeline/cells.h"

Cells cells_make(const Window *window, size_t series_count) {
    Cells cells = {.shift = cell_shift(window->span.end - window->span.start, window->width)};
    int64_t first = window->span.start >> cells.shift;
    int64_t end = ((window->span.end - 1) >> cells.shift) + 1;

    cells.span = (Span){first * cell_length(&cells), end * cell_length(&cells)};
    cells.count = (size_t)(end - first);
    cells.sums = allocate(cells.count * series_count, sizeof *cells.sums);
    return cells;
}

void cells_add(Cells *cells, size_t series, Span span, double rate) {
    int64_t end = smaller(span.end, cells->span.end);
    for (int64_t time = larger(span.start, cells->span.start); time < end;) {
        size_t index = (size_t)((time - cells->span.start) >> cells->shift);
        int64_t next = smaller(cell_start(cells, index + 1), end);
        cells->sums[series * cells->count + index] += rate * (double)(next - time);
        time = next;
    }
}
