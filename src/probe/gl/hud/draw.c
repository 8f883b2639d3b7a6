#include "probe/gl/hud/draw.h"

#include "base/clock.h"
#include "base/range.h"
#include "probe/core/facts.h"
#include "probe/core/stream.h"
#include "probe/gl/hud/borrow.h"
#include "probe/gl/hud/decal.h"
#include "probe/gl/hud/keepsake.h"
#include "probe/gl/hud/shader.h"
#include "probe/gl/hud/upload.h"
#include "probe/gl/surface_shape.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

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
    HudLayer first_layer; // whose shader also draws those before it: a GPU is quicker with one draw
    GLuint vertex_array;  // 0 if the context cannot draw the HUD
    Placement placement;
    uintptr_t surface; // the last one drawn in
    HudEncoding encoding;
    GlKeepsake keepsake;
    GlDecal decal;

    uint32_t version;
    HudPanel panel;
    HudVertex vertices[HUD_MAX_VERTICES];
};

static GlHud *create_hud(const Context *context) {
    GlHud *hud = calloc(1, sizeof *hud);
    if (!hud) {
        return NULL;
    }

    hud->first_layer = context->driver.is_software ? HUD_PLAIN : HUD_GLYPHS;
    if (hud_tools_load(&hud->gl, &context->driver, context->get_proc_address) &&
        (hud->first_layer != HUD_PLAIN ||
         hud_shader_build(&hud->gl, HUD_PLAIN, &hud->shaders[HUD_PLAIN])) &&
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

static Placement place_in(const GlHud *hud, HudBoard *board, const SurfaceShape *window) {
    const HudTools *gl = &hud->gl;
    return (Placement){
        .encoding = hud->encoding,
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
    GLint start = 0;
    for (HudLayer layer = hud->first_layer; layer < HUD_LAYER_COUNT; layer++) {
        gl->UseProgram(hud->shaders[layer].program);
        if (has_moved) {
            set_uniforms(gl, &hud->shaders[layer], board, &placement);
        }

        GLint end = (GLint)hud_vertices_before(&hud->panel, layer + 1);
        gl->DrawArrays(GL_TRIANGLES, start, end - start);
        start = end;
    }
}

static WindowArea area_drawn(const GlHud *hud) {
    const Placement *placement = &hud->placement;
    GLsizei width = (GLsizei)smaller(hud->panel.width, placement->width);
    GLsizei height = (GLsizei)smaller(hud->panel.height, placement->height);
    return (WindowArea){placement->corner.x, placement->height - placement->corner.y - height,
                        width, height};
}

// False if it is another than the last.
static bool follow_window(const Context *context) {
    GlHud *hud = context->hud;
    bool is_same = hud->surface == context->surface;
    if (!is_same) {
        hud->surface = context->surface;
        hud->encoding = encoding_of(context, &hud->gl);
    }
    return is_same;
}

// A context that takes turns between windows would never paste what it took.
static void draw(Context *context, const SurfaceShape *window, uint32_t version) {
    GlHud *hud = context->hud;
    const HudTools *gl = &hud->gl;
    HudBoard *board = hud_board();
    bool is_same_window = follow_window(context);
    if (hud->version != version) {
        hud->version = hud_read_list(board, &hud->panel, hud->vertices);
        upload_hud_vertices(gl, hud->vertex_array, hud->vertices,
                            hud_vertices_before(&hud->panel, HUD_LAYER_COUNT));
    }

    bind_hud_atlas(gl, context->device, board, &hud->panel);
    draw_layers(hud, board, place_in(hud, board, window));
    if (is_same_window && gl_keepsake_suits(context, gl)) {
        gl_keepsake_take(&hud->keepsake, context, gl, area_drawn(hud), hud->version);
    }
}

static void borrow_and_draw(Context *context, uint32_t version) {
    const HudTools *gl = &context->hud->gl;
    Loan loan;
    const char *obstacle = loan_prepare(gl, &loan);
    const SurfaceShape *window =
        surface_shape_with_viewport(context, (GLsizei)loan.viewport[2], (GLsizei)loan.viewport[3]);
    if (obstacle) {
        publish_notice(NOTICE_MISSING, "A frame has no HUD: %s.", obstacle);
    } else if (window->width > 0 && window->height > 0) {
        loan_begin(gl, &loan, window->width, window->height);
        draw(context, window, version);
        loan_end(gl, &loan);
    }
}

// Its eight bits suit no other encoding than sRGB.
static bool stick_decal(Context *context, uint32_t version) {
    GlHud *hud = context->hud;
    const HudTools *gl = &hud->gl;
    if (!gl->draws_textures) {
        return false;
    }

    follow_window(context);
    if (hud->encoding != HUD_SRGB || !gl_decal_update(&hud->decal, context->device, gl, version)) {
        return false;
    }

    GLfloat viewport[4];
    gl->GetFloatv(GL_VIEWPORT, viewport);
    const SurfaceShape *window =
        surface_shape_with_viewport(context, (GLsizei)viewport[2], (GLsizei)viewport[3]);
    gl_decal_stick(&hud->decal, gl, window->width, window->height);
    return true;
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
    if (!stick_decal(context, version) &&
        !gl_keepsake_paste(&context->hud->keepsake, context, &context->hud->gl, version)) {
        borrow_and_draw(context, version);
    }
    add_overhead(OVERHEAD_PROGRAM_TIME, clock_now() - start);
}

void free_gl_hud(GlHud *hud) {
    if (hud) {
        hud_picture_free(&hud->decal.picture);
    }
    free(hud);
}

static void yield_texture(const Context *context, _Atomic GLuint *ours, GLuint name) {
    if (name && *ours == name && atomic_compare_exchange_strong(ours, &(GLuint){name}, 0)) {
        context->driver.DeleteTextures(1, &name);
    }
}

void yield_textures(Context *context, GLsizei count, const GLuint *names) {
    for (GLsizei index = 0; names && index < count; index++) {
        yield_texture(context, &context->device->hud_atlas, names[index]);
        yield_texture(context, &context->device->hud_decal, names[index]);
    }
}

void yield_framebuffers(Context *context, GLsizei count, const GLuint *names) {
    GlHud *hud = context->hud;
    for (GLsizei index = 0; hud && names && index < count; index++) {
        if (names[index] && names[index] == hud->keepsake.framebuffer) {
            gl_keepsake_drop(&hud->keepsake, &hud->gl);
        }
    }
}
