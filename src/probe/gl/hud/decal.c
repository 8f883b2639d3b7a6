#include "probe/gl/hud/decal.h"

#include "probe/gl/hud/upload.h"

bool gl_decal_exists(const GlDecal *decal, const Device *device) {
    return decal->texture && decal->texture == device->hud_decal;
}

static bool replace_texture(GlDecal *decal, Device *device, const HudTools *gl, WindowArea area) {
    GLuint old = gl_decal_exists(decal, device) ? decal->texture : 0;
    if (device->hud_decal != old) {
        return false;
    }

    GLuint texture = create_hud_texture(gl, GL_RGBA, area.width, area.height);
    bool is_ours = atomic_compare_exchange_strong(&device->hud_decal, &(GLuint){old}, texture);
    gl->driver->DeleteTextures(1, is_ours ? &old : &texture);

    decal->texture = is_ours ? texture : 0;
    decal->width = area.width;
    decal->height = area.height;
    return is_ours;
}

bool gl_decal_begin(GlDecal *decal, Device *device, const HudTools *gl, WindowArea area) {
    bool fits = gl_decal_exists(decal, device) && decal->width == area.width &&
                decal->height == area.height;
    if (!fits && !replace_texture(decal, device, gl, area)) {
        return false;
    }

    bool is_attached = fits && decal->framebuffer;
    if (!decal->framebuffer) {
        gl->GenFramebuffers(1, &decal->framebuffer);
    }
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, decal->framebuffer);
    if (!is_attached) {
        gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                                 decal->texture, 0);
    }

    static const GLfloat transparent[4] = {0};
    gl->ClearBufferfv(GL_COLOR, 0, transparent);
    return true;
}

void gl_decal_stick(const GlDecal *decal, const HudTools *gl, WindowArea area) {
    gl->DrawTextureNV(decal->texture, 0, (GLfloat)area.x, (GLfloat)area.y,
                      (GLfloat)(area.x + area.width), (GLfloat)(area.y + area.height), 0, 0, 0, 1,
                      1);
}
