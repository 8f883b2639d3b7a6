#include "probe/gl/hud/decal.h"

#include "probe/gl/hud/borrow.h"
#include "probe/gl/hud/upload.h"

// `old` is 0 unless the decal has the share group's already.
static bool replace_texture(GlDecal *decal, Device *device, const HudTools *gl, GLuint old) {
    const HudPanel *panel = &decal->list.panel;
    GLuint texture = create_hud_texture(gl, GL_RGBA, (GLsizei)panel->width, (GLsizei)panel->height);
    bool is_ours = atomic_compare_exchange_strong(&device->hud_decal, &(GLuint){old}, texture);
    gl->driver->DeleteTextures(1, is_ours ? &old : &texture);
    decal->texture = is_ours ? texture : 0;
    return is_ours;
}

static bool repaint(GlDecal *decal, Device *device, const HudTools *gl, GLuint held) {
    const HudPanel *panel = &decal->list.panel;
    const HudPanel *shown = &decal->picture.list.panel;
    if (!held || panel->width != shown->width || panel->height != shown->height) {
        hud_picture_free(&decal->picture);
        if (!replace_texture(decal, device, gl, held)) {
            return false;
        }
    }

    HudRows rows;
    if (!hud_picture_update(&decal->picture, &decal->list, hud_board(), &rows)) {
        return false;
    }
    if (rows.first < rows.end) {
        gl->BindTexture(GL_TEXTURE_2D, decal->texture);
        upload_hud_rows(gl, GL_RGBA, (GLsizei)panel->width, rows,
                        decal->picture.pixels + (size_t)rows.first * panel->width);
    }
    return true;
}

bool gl_decal_update(GlDecal *decal, Device *device, const HudTools *gl, uint32_t version) {
    GLuint held = device->hud_decal;
    if (held && (held != decal->texture || decal->version == version)) {
        return held == decal->texture;
    }

    GLuint programs_texture = driver_integer(gl->driver, GL_TEXTURE_BINDING_2D);
    version = hud_copy_list(hud_board(), &decal->list);
    decal->version = repaint(decal, device, gl, held) ? version : 0;
    gl->BindTexture(GL_TEXTURE_2D, programs_texture);
    return decal->version;
}

// GL counts rows from the bottom.
void gl_decal_stick(const GlDecal *decal, const HudTools *gl, GLsizei window_width,
                    GLsizei window_height) {
    const HudPanel *panel = &decal->list.panel;
    HudCorner corner = hud_place(hud_board(), panel, window_width, window_height);
    GLfloat left = (GLfloat)corner.x;
    GLfloat top = (GLfloat)(window_height - corner.y);

    OutputLoan loan;
    output_loan_begin(gl, &loan);
    gl->DrawTextureNV(decal->texture, 0, left, top - (GLfloat)panel->height,
                      left + (GLfloat)panel->width, top, 0, 0, 1, 1, 0);
    output_loan_end(gl, &loan);
}
