// What a resource's creation token says about it.
#pragma once

#include "base/map.h"
#include "import/rmv/tokens.h"

// The length of a creation token, with its payload; 0 if its resource type is unknown.
size_t creation_size(const Token *rest);

// Fills in `kind`, `size`, `implicit` and `state`, and writes the state's rows unless its hash is
// in `written_states`.
void describe_resource(TraceWriter *writer, Map *written_states, const Token *token,
                       ResourceRow *resource);

// The name of one of AMD's image formats, or its number if it has none here.
const char *image_format_name(char buffer[static 32], unsigned format);
