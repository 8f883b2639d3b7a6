// Mesa turns a blit into a plain copy if both sides have one format and lie the same way up. Its
// windows are BGRA and upside down, so the texture is too.
#include "probe/gl/hud/keepsake.h"

#include "probe/gl/hud/borrow.h"
#include "probe/gl/hud/upload.h"

static bool has_eight_bits(GLenum format, bool may_be_srgb) {
    return format == GL_RGBA8 || format == GL_RGB8 ||
           (may_be_srgb && (format == GL_SRGB8_ALPHA8 || format == GL_SRGB8));
}

bool gl_keepsake_suits(const Context *context, const HudTools *gl) {
    const Driver *driver = gl->driver;
    const SurfaceShape *surface = &context->framebuffers.surface;
    return driver->is_software && driver_has(driver, (Since){30, 30}) && surface->samples == 0 &&
           has_eight_bits(surface->colour_format, gl->switches_srgb && !driver->is_es);
}

void gl_keepsake_drop(GlKeepsake *keepsake, const HudTools *gl) {
    if (keepsake->framebuffer) {
        gl->DeleteFramebuffers(1, &keepsake->framebuffer);
    }
    *keepsake = (GlKeepsake){0};
}

// A deleted texture stays attached to a framebuffer that is not bound.
static GLuint create_framebuffer(const HudTools *gl, WindowArea area) {
    GLuint framebuffer;
    GLuint texture = create_hud_texture(gl, GL_BGRA, area.width, area.height);
    gl->GenFramebuffers(1, &framebuffer);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    gl->driver->DeleteTextures(1, &texture);
    return framebuffer;
}

// With the default framebuffer bound for both.
static bool reads_what_it_draws(const Context *context) {
    const Driver *driver = &context->driver;
    GLint source = driver_integer(driver, GL_READ_BUFFER);
    bool has_one_buffer = surface_buffer(driver) == GL_FRONT_LEFT;
    return context->platform->read_surface(context) == context->surface &&
           (source == GL_BACK || (source == GL_FRONT && has_one_buffer));
}

static void copy_from_window(GlKeepsake *keepsake, const HudTools *gl, WindowArea area) {
    if (keepsake->area.width != area.width || keepsake->area.height != area.height) {
        gl_keepsake_drop(keepsake, gl);
        keepsake->framebuffer = create_framebuffer(gl, area);
    }

    keepsake->area = area;
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, keepsake->framebuffer);
    gl->BlitFramebuffer(area.x, area.y, area.x + area.width, area.y + area.height, 0, area.height,
                        area.width, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
}

void gl_keepsake_take(GlKeepsake *keepsake, const Context *context, const HudTools *gl,
                      WindowArea area, uint32_t version) {
    BlitLoan loan;
    blit_loan_begin(gl, &loan, 0);
    if (reads_what_it_draws(context)) {
        copy_from_window(keepsake, gl, area);
        keepsake->version = version;
        keepsake->surface = context->surface;
        keepsake->surface_width = context->framebuffers.surface.width;
        keepsake->surface_height = context->framebuffers.surface.height;
    }
    blit_loan_end(gl, &loan);
}

bool gl_keepsake_paste(const GlKeepsake *keepsake, const Context *context, const HudTools *gl,
                       uint32_t version) {
    const SurfaceShape *surface = &context->framebuffers.surface;
    if (keepsake->version != version || keepsake->surface != context->surface ||
        keepsake->surface_width != surface->width || keepsake->surface_height != surface->height) {
        return false;
    }

    BlitLoan loan;
    WindowArea area = keepsake->area;
    blit_loan_begin(gl, &loan, keepsake->framebuffer);
    gl->BlitFramebuffer(0, area.height, area.width, 0, area.x, area.y, area.x + area.width,
                        area.y + area.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    blit_loan_end(gl, &loan);
    return true;
}
