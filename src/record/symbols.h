// Turns the probe's module and stack records into rows of `stack_frame`.
//
// Reading a large program's debug information can take seconds, in which the rings would overflow,
// so that happens on a thread of its own. The functions here are for the recorder's thread.
#pragma once

#include "record/peer.h"
#include "trace/writer.h"

typedef struct Symbols Symbols;

// Due after the program's environment has been made, and signals have been blocked.
Symbols *symbols_start(void);

// False if the record is malformed.
bool symbols_take_module(Symbols *symbols, const Peer *peer, const RingRecord *record);
bool symbols_take_stack(Symbols *symbols, const Peer *peer, const RingRecord *record);

// Writes the frames that are ready.
void symbols_write(Symbols *symbols, TraceWriter *writer);

// Waits for the rest, writes it and frees all.
void symbols_finish(Symbols *symbols, TraceWriter *writer);
