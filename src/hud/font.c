#include "hud/font.h"

#include "base/memory.h"
#include "base/range.h"

#include <math.h>
#include <stb/stb_truetype.h>
#include <string.h>

__asm__(".pushsection .rodata\nhud_font_file:\n.incbin \"" FONT_FILE "\"\n.popsection");
extern const unsigned char hud_font_file[] __attribute__((visibility("hidden")));

// Outlines are fitted in units of this much of a pixel.
#define FINE (1.0F / 64)

// Lengths are in the font's units.
typedef struct {
    stbtt_fontinfo info;
    int x_height;
    int cap_height;
    int digit_advance;
} Typeface;

static int height_of(const stbtt_fontinfo *info, int code) {
    int top = 0;
    stbtt_GetCodepointBox(info, code, NULL, NULL, NULL, &top);
    return top;
}

static const Typeface *typeface(void) {
    static Typeface face;
    if (!face.cap_height) {
        stbtt_InitFont(&face.info, hud_font_file, 0);
        face.x_height = height_of(&face.info, 'x');
        face.cap_height = height_of(&face.info, 'H');
        stbtt_GetCodepointHMetrics(&face.info, '0', &face.digit_advance, NULL);
    }
    return &face;
}

// The library does no hinting. Small text is sharp all the same if the tops of small letters and of
// capitals lie between rows of pixels, as the baseline does, and a stem's left edge between
// columns.
typedef struct {
    float scale; // from the font's units to pixels
    float shift;
    float x_height;
    float cap_height;
} Fit;

static void fit_point(const Fit *fit, short *x, short *y) {
    const Typeface *face = typeface();
    float height = (float)*y;
    float above = (height - (float)face->x_height) / (float)(face->cap_height - face->x_height);
    float fitted = above <= 0 ? height / (float)face->x_height * fit->x_height
                              : fit->x_height + above * (fit->cap_height - fit->x_height);

    *x = (short)lroundf(((float)*x * fit->scale + fit->shift) / FINE);
    *y = (short)lroundf(fitted / FINE);
}

typedef struct {
    int64_t left, right;
    int64_t bottom, top;
} Bounds;

static void enclose(Bounds *box, int x, int y) {
    *box = (Bounds){smaller(box->left, x), larger(box->right, x), smaller(box->bottom, y),
                    larger(box->top, y)};
}

// The font's curves are cubic, and lie within the box of their control points.
static void fit_outline(const Fit *fit, stbtt_vertex *points, int count, Glyph *glyph) {
    Bounds box = {INT16_MAX, INT16_MIN, INT16_MAX, INT16_MIN};
    for (stbtt_vertex *point = points; point < points + count; point++) {
        fit_point(fit, &point->x, &point->y);
        fit_point(fit, &point->cx, &point->cy);
        fit_point(fit, &point->cx1, &point->cy1);

        enclose(&box, point->x, point->y);
        if (point->type == STBTT_vcubic) {
            enclose(&box, point->cx, point->cy);
            enclose(&box, point->cx1, point->cy1);
        }
    }

    glyph->left = (int16_t)floorf((float)box.left * FINE);
    glyph->top = (int16_t)-ceilf((float)box.top * FINE);
    glyph->width = (uint16_t)(ceilf((float)box.right * FINE) - (float)glyph->left);
    glyph->height = (uint16_t)(-floorf((float)box.bottom * FINE) - (float)glyph->top);
}

static bool find_room(Atlas *atlas, Glyph *glyph) {
    if (atlas->shelf_filled + glyph->width >= HUD_ATLAS_SIDE) {
        atlas->shelf_top = atlas->shelf_bottom;
        atlas->shelf_filled = 0;
    }
    if (atlas->shelf_top + glyph->height > HUD_ATLAS_SIDE) {
        atlas->is_full = true;
        return false;
    }

    glyph->u = (uint16_t)atlas->shelf_filled;
    glyph->v = (uint16_t)atlas->shelf_top;
    atlas->shelf_filled += glyph->width;
    atlas->shelf_bottom = (uint32_t)larger(atlas->shelf_bottom, glyph->v + glyph->height);
    return true;
}

static void paint_outline(Atlas *atlas, const Fit *fit, int code, Glyph *glyph) {
    const stbtt_fontinfo *info = &typeface()->info;
    stbtt_vertex *points = NULL;
    int count = stbtt_GetCodepointShape(info, code, &points);
    if (count) {
        fit_outline(fit, points, count, glyph);
    }

    if (count && find_room(atlas, glyph)) {
        stbtt__bitmap place = {
            .w = glyph->width,
            .h = glyph->height,
            .stride = HUD_ATLAS_SIDE,
            .pixels = atlas->texels + glyph->v * HUD_ATLAS_SIDE + glyph->u,
        };
        stbtt_Rasterize(&place, 0.1F, points, count, FINE, FINE, 0, 0, glyph->left, glyph->top, 1,
                        NULL);
        atlas->version++;
    } else {
        glyph->width = 0;
    }
    stbtt_FreeShape(info, points);
}

static Glyph rasterise(Atlas *atlas, int code, int size) {
    const Typeface *face = typeface();
    int advance;
    int bearing;
    stbtt_GetCodepointHMetrics(&face->info, code, &advance, &bearing);
    int cell = code >= '0' && code <= '9' ? face->digit_advance : advance;

    Fit fit = {.scale = (float)size / (float)face->cap_height, .cap_height = (float)size};
    fit.x_height = roundf((float)face->x_height * fit.scale);
    Glyph glyph = {.advance = (uint16_t)lroundf((float)cell * fit.scale)};

    float edge = (float)bearing * fit.scale;
    fit.shift = roundf(edge + ((float)glyph.advance - (float)advance * fit.scale) / 2) - edge;
    paint_outline(atlas, &fit, code, &glyph);
    return glyph;
}

void atlas_reset(Atlas *atlas) {
    *atlas = (Atlas){.texels = atlas->texels, .version = atlas->version + 1};
}

Glyph atlas_glyph(Atlas *atlas, uint32_t code, int size) {
    uint32_t key = code << 8 | (uint32_t)size;
    size_t place = (code + 131 * (size_t)size) % COUNT_OF(atlas->glyphs);
    while (atlas->glyphs[place].key && atlas->glyphs[place].key != key) {
        place = (place + 1) % COUNT_OF(atlas->glyphs);
    }

    Glyph *glyph = &atlas->glyphs[place];
    if (!glyph->key && !atlas->is_full) {
        *glyph = rasterise(atlas, (int)code, size);
        glyph->key = key;
        atlas->is_full |= ++atlas->glyph_count == MAX_GLYPHS;
    }
    return *glyph;
}
