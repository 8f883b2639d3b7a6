// A program's name for something must not choose where a file goes.
#pragma once

#include "base/arena.h"

// The start of the text, with `_` for all but letters and digits; "unnamed" for NULL or empty text.
char *as_file_name(Arena *arena, const char *text);
