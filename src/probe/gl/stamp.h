// Timestamp queries, kept out of the program's way. For the thread on which the context is current.
#pragma once

#include "probe/gl/context.h"

// For each flush that the program did not ask for.
void flush_unnoticed(Context *context);

// Writes a timestamp into the open batch. 0 if the context has no timers.
StampNumber write_stamp(Context *context);

// While a query buffer is bound, a result's address is taken as an offset into it. Reads go
// between these two.
GLuint begin_reading_stamps(const Context *context);
void end_reading_stamps(const Context *context, GLuint query_buffer);

bool stamp_is_ready(const Context *context, const Stamp *stamp);
void read_stamp(const Context *context, Stamp *stamp);

// Gives up any of these names that are ours. A compatibility context lets the program use names
// that it never generated.
void yield_queries(Context *context, GLsizei count, const GLuint *names);

// GLES has one flag that says whether the GPU's clock jumped, and reading it clears it. So each
// side is told what the other read: the first function reads it for us, and the second takes what
// the program read and returns what it should see.
void check_disjoint(Context *context);
bool share_disjoint(Context *context, bool disjoint);
