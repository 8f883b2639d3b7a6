// Writes a process's HudBoard. The program can change the board, so nothing in it is relied on.
// For the recorder's thread.
#pragma once

#include "hud/panel.h"

typedef struct {
    HudBoard *board;
    Atlas atlas;
    uint32_t list_version;
    uint32_t values_version;
    uint32_t window_height;
} BoardWriter;

// `writer` must be zeroed. From here on the probe knows that the run has a HUD.
void board_start(BoardWriter *writer, HudBoard *board);

// Fills in the content's window height.
void board_show(BoardWriter *writer, PanelContent content);

// For strobo.h. It also lets the HUD's size follow a window that has shrunk.
void board_list_values(BoardWriter *writer, const Figures *figures);
