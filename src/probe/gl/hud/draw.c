#include "probe/gl/hud/draw.h"

#include "base/clock.h"
#include "probe/core/facts.h"
#include "probe/core/stream.h"
#include "probe/gl/hud/borrow.h"
#include "probe/gl/hud/shader.h"
#include "probe/gl/hud/upload.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

// Asking for a window's size may take a round trip to the X server. So it is asked again only now
// and then, and when the program's viewport hints at a change.
#define MEASURING_PERIOD (250 * MILLISECOND)

enum {
    MAX_HUD_WINDOWS = 8
};

typedef struct {
    uintptr_t surface;
    GLfloat viewport[4];
    int64_t measured_ns;
    GLsizei width, height;
    HudEncoding encoding;
} HudWindow;

// What the shaders' uniforms depend on.
typedef struct {
    HudEncoding encoding;
    GLsizei width, height;
    HudCorner corner;
    GLint clip_origin;
} Placement;

struct GlHud {
    HudTools gl;
    HudShader shaders[HUD_LAYER_COUNT];
    GLuint vertex_array; // 0 if the context cannot draw the HUD
    Placement placement;
    HudWindow windows[MAX_HUD_WINDOWS];

    uint32_t version;
    HudPanel panel;
    HudVertex vertices[HUD_MAX_VERTICES];
};

static GlHud *create_hud(const Context *context) {
    GlHud *hud = calloc(1, sizeof *hud);
    if (!hud) {
        return NULL;
    }

    if (hud_tools_load(&hud->gl, &context->driver, context->get_proc_address) &&
        hud_shader_build(&hud->gl, HUD_PLAIN, &hud->shaders[HUD_PLAIN]) &&
        hud_shader_build(&hud->gl, HUD_GLYPHS, &hud->shaders[HUD_GLYPHS])) {
        hud->gl.GenVertexArrays(1, &hud->vertex_array);
    } else {
        publish_notice(NOTICE_MISSING,
                       "A window has no HUD: its GL context lacks shaders or vertex arrays.");
    }
    return hud;
}

// An EGL without colour spaces fails the query, and the swap that follows clears that error.
static HudEncoding encoding_of(const Context *context, const HudTools *gl) {
    __typeof__(eglQuerySurface) *query =
        context->platform == &egl ? context->get_proc_address("eglQuerySurface") : NULL;
    EGLint space = EGL_GL_COLORSPACE_LINEAR;
    if (query) {
        query(context->display, (EGLSurface)context->surface, EGL_GL_COLORSPACE, &space);
    }

    switch (space) {
    case EGL_GL_COLORSPACE_SRGB:
        return gl->switches_srgb ? HUD_SRGB : HUD_LINEAR;
    case EGL_GL_COLORSPACE_DISPLAY_P3_EXT:
        return gl->switches_srgb ? HUD_P3 : HUD_P3_LINEAR;
    case EGL_GL_COLORSPACE_DISPLAY_P3_LINEAR_EXT:
        return HUD_P3_LINEAR;
    case EGL_GL_COLORSPACE_SCRGB_LINEAR_EXT:
        return HUD_SCRGB;
    case EGL_GL_COLORSPACE_BT2020_LINEAR_EXT:
        return HUD_2020_LINEAR;
    case EGL_GL_COLORSPACE_BT2020_PQ_EXT:
        return HUD_2020_PQ;
    default:
        return HUD_SRGB;
    }
}

// Takes the place of the one that was measured longest ago, if need be.
static HudWindow *window_of(GlHud *hud, uintptr_t surface) {
    HudWindow *stalest = hud->windows;
    for (HudWindow *window = hud->windows; window < hud->windows + MAX_HUD_WINDOWS; window++) {
        if (window->surface == surface) {
            return window;
        }
        stalest = window->measured_ns < stalest->measured_ns ? window : stalest;
    }
    *stalest = (HudWindow){.surface = surface};
    return stalest;
}

static const HudWindow *measure(const Context *context, const Loan *loan, int64_t now_ns) {
    HudWindow *window = window_of(context->hud, context->surface);
    if (now_ns - window->measured_ns > MEASURING_PERIOD ||
        window->viewport[2] != loan->viewport[2] || window->viewport[3] != loan->viewport[3]) {
        context->platform->measure_surface(context, &window->width, &window->height);
        window->encoding = encoding_of(context, &context->hud->gl);
        window->measured_ns = now_ns;
        memcpy(window->viewport, loan->viewport, sizeof window->viewport);
    }
    return window;
}

static Placement place_in(const GlHud *hud, HudBoard *board, const HudWindow *window) {
    const HudTools *gl = &hud->gl;
    return (Placement){
        .encoding = window->encoding,
        .width = window->width,
        .height = window->height,
        .corner = hud_place(board, &hud->panel, window->width, window->height),
        .clip_origin = gl->has_clip_control ? driver_integer(gl->driver, GL_CLIP_ORIGIN) : 0,
    };
}

static void set_uniforms(const HudTools *gl, const HudShader *shader, const HudBoard *board,
                         const Placement *placement) {
    const HudPalette *palette = &board->palettes[placement->encoding];
    gl->Uniform4fv(shader->colours, HUD_COLOURS, *palette->colours);
    gl->Uniform1f(shader->bend, palette->bend);

    GLfloat down = placement->clip_origin == GL_UPPER_LEFT ? 1 : -1;
    GLfloat across_pixel = 2 / (GLfloat)placement->width;
    GLfloat down_pixel = 2 * down / (GLfloat)placement->height;
    gl->Uniform4f(shader->transform, across_pixel, down_pixel,
                  (GLfloat)placement->corner.x * across_pixel - 1,
                  (GLfloat)placement->corner.y * down_pixel - down);
}

static void draw_layers(GlHud *hud, const HudBoard *board, Placement placement) {
    const HudTools *gl = &hud->gl;
    bool has_moved = memcmp(&placement, &hud->placement, sizeof placement) != 0;
    hud->placement = placement;

    gl->BindVertexArray(hud->vertex_array);
    for (HudLayer layer = 0; layer < HUD_LAYER_COUNT; layer++) {
        gl->UseProgram(hud->shaders[layer].program);
        if (has_moved) {
            set_uniforms(gl, &hud->shaders[layer], board, &placement);
        }
        gl->DrawArrays(GL_TRIANGLES, (GLint)hud_vertices_before(&hud->panel, layer),
                       (GLsizei)hud->panel.quad_counts[layer] * HUD_QUAD_VERTICES);
    }
}

static void draw(Context *context, const HudWindow *window, uint32_t version) {
    GlHud *hud = context->hud;
    const HudTools *gl = &hud->gl;
    HudBoard *board = hud_board();
    if (hud->version != version) {
        hud->version = hud_read_list(board, &hud->panel, hud->vertices);
        upload_hud_vertices(gl, hud->vertex_array, hud->vertices,
                            hud_vertices_before(&hud->panel, HUD_LAYER_COUNT));
    }

    bind_hud_atlas(gl, context->device, board, &hud->panel);
    draw_layers(hud, board, place_in(hud, board, window));
}

void draw_gl_hud(Context *context) {
    uint32_t version = context->surface ? hud_shown_version() : 0;
    if (version && !context->hud) {
        context->hud = create_hud(context);
    }
    if (!version || !context->hud || !context->hud->vertex_array) {
        return;
    }

    int64_t start = clock_now();
    const HudTools *gl = &context->hud->gl;
    Loan loan;
    const char *obstacle = loan_prepare(gl, &loan);
    const HudWindow *window = measure(context, &loan, start);
    if (obstacle) {
        publish_notice(NOTICE_MISSING, "A frame has no HUD: %s.", obstacle);
    } else if (window->width > 0 && window->height > 0) {
        loan_begin(gl, &loan, window->width, window->height);
        draw(context, window, version);
        loan_end(gl, &loan);
    }
    add_overhead(OVERHEAD_PROGRAM_TIME, clock_now() - start);
}

void yield_textures(Context *context, GLsizei count, const GLuint *names) {
    GLuint atlas = context->device->hud_atlas;
    for (GLsizei index = 0; atlas && names && index < count; index++) {
        if (names[index] == atlas && atomic_exchange(&context->device->hud_atlas, 0)) {
            context->driver.DeleteTextures(1, &atlas);
        }
    }
}
