// When the flight recorder last saw each state in use, so that the interned rows which define one
// can go when nothing is left that names it. Zero is empty.
#pragma once

#include "base/map.h"
#include "record/packed_rows.h"

typedef struct {
    Map last_uses; // times, plus one, by hash
} KeptStates;

// Due for every row.
void states_note(KeptStates *states, TableId table, const void *row, int64_t now_ns);

// Leaves in `standing` one definition of each state that its other rows name, or that has been in
// use since `since_ns`.
void states_weed(KeptStates *states, PackedRows *standing, int64_t since_ns);
