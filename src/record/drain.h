// Moves a process's records from its ring into the trace: ids become trace-wide, hashes become
// text numbers, and times count from the trace's start. Nothing in the ring is trusted.
#pragma once

#include "record/lexicon.h"
#include "record/peer.h"
#include "record/symbols.h"
#include "trace/writer.h"

typedef struct {
    TraceWriter *writer;
    int64_t start_ns; // on the host clock
    Lexicon *lexicon; // for all processes alike
    Symbols *symbols; // NULL without --stacks
    int64_t row_counts[TABLE_COUNT];
} Drain;

// Takes a bounded share of what is there, so that no process starves the others, and returns how
// many records that was.
size_t drain_records(Drain *drain, Peer *peer);

// Writes what the probe's loss and overhead counters have gained.
void drain_counters(Drain *drain, Peer *peer);

// Takes all that is left, for the last time. `gone` says that the process has ended.
void drain_finish(Drain *drain, Peer *peer, bool gone);
