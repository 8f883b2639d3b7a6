// Rectangles and lines of text on their way into a draw list. One thread at a time.
#pragma once

#include "hud/font.h"
#include "hud/palette.h"

// Text lies over all rectangles. Quads beyond its sides, or beyond what a list holds, are left out.
typedef struct {
    HudList *list;
    uint32_t counts[HUD_LAYER_COUNT];
    Atlas *atlas;
    int width;
} Sketch;

// In pixels. An empty one draws nothing.
typedef struct {
    int x, y;
    int width, height;
} Box;

void sketch_box(Sketch *sketch, Box box, Ink ink);

typedef struct {
    int x;
    int baseline;
    int size; // the height of capitals
    Ink ink;
    bool ends_at_x;
    int room; // longer text is cut short with an ellipsis; 0 for no limit
} Pen;

// Takes any bytes: what is not printable UTF-8 shows as a question mark. Returns the text's width.
int sketch_text(Sketch *sketch, Pen pen, const char *text);

// The same width, without drawing.
int sketch_measure(const Sketch *sketch, Pen pen, const char *text);
