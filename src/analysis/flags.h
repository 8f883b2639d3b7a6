// Sets of flags as a trace spells them: names joined by |, or NONE. NULL is an unknown set, of
// which nothing is true. Safe from any thread.
#pragma once

#include <stdbool.h>

// Whether every flag of the first set is in the second.
bool flags_within(const char *flags, const char *others);

// Whether every flag's name holds this word.
bool flags_all_mention(const char *flags, const char *word);
