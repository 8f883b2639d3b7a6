// Streams the objects of a JSON trace's `traceEvents` and `deviceProperties`, one at a time, and
// the facts about the run that PyTorch puts beside them.
#pragma once

#include "import/importer.h"

#define FACT_RANK "rank"
#define FACT_BASE_TIME "baseTimeNanoseconds"

// A key of `args`, and its string, number or boolean as text.
typedef struct {
    const char *key;
    const char *value;
} EntryArgument;

// Each text is NULL where the object lacks it, and lasts only for the call that is given it.
typedef struct {
    bool is_device;
    const char *fact; // the value of a fact, whose key is the `name`
    const char *phase, *category, *name, *pid, *tid, *time, *duration, *id;
    const EntryArgument *arguments;
    size_t argument_count;
} Entry;

// Returns what is wrong with the entry, as in "ts is not a time", or NULL.
typedef const char *EntryHandler(void *context, const Entry *entry);

// Fails, giving the position, on bad JSON or a handler's complaint. A file that is cut short gives
// its whole entries.
bool read_entries(Import *import, EntryHandler *handle, void *context);

// NULL if there is none.
const char *entry_argument(const Entry *entry, const char *key);
