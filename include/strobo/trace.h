// libstrobo: reads the tables of a Strobo trace, or of any file that `strobo` opens.
//
// The tables and columns are those of `strobo query`. A trace and its rows are for one thread at a
// time; different traces are independent. The library ends the process if memory runs out.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

typedef struct StroboTrace StroboTrace;
typedef struct StroboRows StroboRows;

// NULL on failure, with the cause in `message`, which has room for `size` bytes. `size` may be 0.
StroboTrace *strobo_trace_open(const char *path, char *message, size_t size);

// After its rows have been closed. Takes NULL too.
void strobo_trace_close(StroboTrace *trace);

// False if the file is cut short or damaged. Reading rows may find more damage.
bool strobo_trace_is_whole(StroboTrace *trace);

// The name of each table, counting from 0; NULL after the last.
const char *strobo_table_name(int index);

// A table's rows, in no set order. Large tables are read piece by piece. NULL for an unknown table.
StroboRows *strobo_rows_open(StroboTrace *trace, const char *table);

// Moves to the first row, then to each next one. False at the end.
bool strobo_rows_next(StroboRows *rows);

// Takes NULL too.
void strobo_rows_close(StroboRows *rows);

// A column's number, from 0; -1 if the table has none of that name.
int strobo_column(const StroboRows *rows, const char *name);

// NULL after the last.
const char *strobo_column_name(const StroboRows *rows, int column);

typedef enum {
    STROBO_NULL,
    STROBO_INTEGER,
    STROBO_REAL,
    STROBO_TEXT,
} StroboType;

// The current row's values. One that is NULL, of another type or in no column reads as 0 or NULL.
// Text lasts until the next row, and is the program's own bytes, which may not be valid UTF-8.
StroboType strobo_type(const StroboRows *rows, int column);
int64_t strobo_integer(const StroboRows *rows, int column);
double strobo_real(const StroboRows *rows, int column);
const char *strobo_text(const StroboRows *rows, int column);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif
