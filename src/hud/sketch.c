#include "hud/sketch.h"

#include "base/escape.h"

enum {
    ELLIPSIS = 0x2026,
    MAX_LINE = 96
};

typedef struct {
    Glyph glyphs[MAX_LINE + 1];
    int count;
    int width;
} Line;

static void add_quad(Sketch *sketch, HudLayer layer, Box box, HudQuad quad) {
    if (box.x >= 0 && box.y >= 0 && box.x + box.width <= sketch->width && box.width > 0 &&
        box.height > 0 && sketch->counts[layer] < HUD_MAX_QUADS) {
        quad.x = (uint16_t)box.x;
        quad.y = (uint16_t)box.y;
        quad.width = (uint16_t)box.width;
        quad.height = (uint16_t)box.height;
        sketch->list->quads[layer][sketch->counts[layer]++] = quad;
    }
}

void sketch_box(Sketch *sketch, Box box, Ink ink) {
    add_quad(sketch, HUD_PLAIN, box, (HudQuad){.colour = ink});
}

static void append(Line *line, Glyph glyph) {
    line->glyphs[line->count++] = glyph;
    line->width += glyph.advance;
}

static void set_line(Line *line, Atlas *atlas, const Pen *pen, const char *text) {
    line->count = line->width = 0;
    while (*text && line->count < MAX_LINE) {
        append(line, atlas_glyph(atlas, take_printable(&text, '?'), pen->size));
    }

    if (pen->room && line->width > pen->room) {
        Glyph ellipsis = atlas_glyph(atlas, ELLIPSIS, pen->size);
        while (line->count && line->width + ellipsis.advance > pen->room) {
            line->width -= line->glyphs[--line->count].advance;
        }
        append(line, ellipsis);
    }
}

int sketch_text(Sketch *sketch, Pen pen, const char *text) {
    Line line;
    set_line(&line, sketch->atlas, &pen, text);

    int x = pen.ends_at_x ? pen.x - line.width : pen.x;
    for (const Glyph *glyph = line.glyphs; glyph < line.glyphs + line.count; glyph++) {
        Box box = {x + glyph->left, pen.baseline + glyph->top, glyph->width, glyph->height};
        add_quad(sketch, HUD_GLYPHS, box,
                 (HudQuad){.u = glyph->u, .v = glyph->v, .colour = pen.ink});
        x += glyph->advance;
    }
    return line.width;
}

int sketch_measure(const Sketch *sketch, Pen pen, const char *text) {
    Line line;
    set_line(&line, sketch->atlas, &pen, text);
    return line.width;
}
