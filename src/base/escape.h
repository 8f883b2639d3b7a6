// Users' text, made harmless for where it is going. Any bytes are accepted, valid UTF-8 or not.
#pragma once

#include "base/arena.h"

#include <stdint.h>
#include <stdio.h>

// A copy in which control characters and invalid bytes are spelled `\xNN`, so that it can neither
// steer a terminal nor break a line.
char *escape_for_terminal(Arena *arena, const char *text);

// Steps over a character, and returns its code, or `otherwise` if it would have to be escaped.
uint32_t take_printable(const char **text, uint32_t otherwise);

// The terminal cells that valid UTF-8 takes.
size_t text_width(const char *text);

// How many bytes of it fit in that many cells.
size_t text_fitting(const char *text, size_t width);

// A quoted JSON string. Invalid bytes become U+FFFD.
void write_json_text(FILE *output, const char *text);

// A CSV field. Text that a spreadsheet would run as a formula gets a leading apostrophe, and
// control characters other than tabs and line ends are spelled as for a terminal.
void write_csv_text(FILE *output, const char *text);

// A word that a POSIX shell reads back as `text`.
char *escape_for_shell(Arena *arena, const char *text);
