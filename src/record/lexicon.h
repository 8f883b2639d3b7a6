// The texts of a recording: the trace's number for each hash that a probe uses, and a copy for the
// companions to read. For the recorder's thread. Zero is empty.
//
// A program may invent names without end, so those that have fallen out of use are weeded out. Each
// weeding begins an epoch, in which probes send a text again before they use it. Only what a probe
// has held since an earlier epoch, as in a command buffer, can name a text that is gone.
#pragma once

#include "base/map.h"
#include "trace/writer.h"

typedef struct {
    bool is_for_file; // in which a text keeps its one number, so that only copies can go
    Map numbers;      // by a probe's hash, each with the second of its last use
    Map copies;       // by number
    int64_t now_ns;   // the caller's to keep up, from the trace's start
    uint32_t epoch;
    int64_t epoch_start_ns;
    size_t additions; // in this epoch; the caller may count in what is weeded along with texts
    size_t weeded_count;
} Lexicon;

// What a weeding must leave.
typedef struct {
    int64_t since_ns; // all that has been used since then
    Map texts;        // and these, by number
} Holdings;

void holdings_add(Holdings *holdings, Text text);

void lexicon_add_copy(Lexicon *lexicon, Text text, const char *bytes, size_t length);

// Takes in a probe's text.
void lexicon_define(Lexicon *lexicon, TraceWriter *writer, uint64_t hash, const char *bytes,
                    size_t length);

// The number for a probe's hash, or 0 if there is none.
Text lexicon_use(Lexicon *lexicon, uint64_t hash);

// NULL for 0, and LOST_TEXT for one that was weeded out. Valid until the next weeding.
const char *lexicon_read(const Lexicon *lexicon, Text text);

#define LOST_TEXT "(lost)"

// Whether enough has been added for a weeding to be worth its time.
bool lexicon_has_grown(const Lexicon *lexicon);

// The least that a weeding would leave now.
Holdings lexicon_holdings(const Lexicon *lexicon);

// Drops the probes' other texts. The recorder's own all stay.
void lexicon_weed(Lexicon *lexicon, const Holdings *holdings);

void lexicon_free(Lexicon *lexicon);
