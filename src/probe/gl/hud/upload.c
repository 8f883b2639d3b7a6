#include "probe/gl/hud/upload.h"

#include "base/memory.h"

void upload_hud_vertices(const HudTools *gl, GLuint vertex_array, const HudVertex *vertices,
                         size_t count) {
    GLuint programs_buffer = driver_integer(gl->driver, GL_ARRAY_BUFFER_BINDING);
    GLuint buffer;
    gl->GenBuffers(1, &buffer);
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *vertices), vertices,
                   GL_STREAM_DRAW);

    gl->BindVertexArray(vertex_array);
    gl->VertexAttribPointer(0, 4, GL_UNSIGNED_SHORT, GL_FALSE, sizeof *vertices, NULL);
    gl->EnableVertexAttribArray(0);
    gl->BindVertexArray(0);

    gl->BindBuffer(GL_ARRAY_BUFFER, programs_buffer);
    gl->DeleteBuffers(1, &buffer);
}

static const GLenum unpacking[] = {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS,
                                   GL_UNPACK_SKIP_PIXELS};

typedef struct {
    GLint buffer;
    GLint values[COUNT_OF(unpacking)];
} Unpacking;

static const Unpacking plain_unpacking = {.values = {4}};

static Unpacking exchange_unpacking(const HudTools *gl, Unpacking wanted) {
    const Driver *driver = gl->driver;
    Unpacking before = {0};
    if (driver_has(driver, (Since){21, 30})) {
        before.buffer = driver_integer(driver, GL_PIXEL_UNPACK_BUFFER_BINDING);
    }
    if (before.buffer != wanted.buffer) {
        gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, wanted.buffer);
    }

    bool has_rows = driver_has(driver, (Since){11, 30}) ||
                    driver_has_extension(driver, "GL_EXT_unpack_subimage");
    for (size_t index = 0; index < (has_rows ? COUNT_OF(unpacking) : 1); index++) {
        before.values[index] = driver_integer(driver, unpacking[index]);
        if (before.values[index] != wanted.values[index]) {
            gl->PixelStorei(unpacking[index], wanted.values[index]);
        }
    }
    return before;
}

static GLenum atlas_format(const HudTools *gl) {
    return gl->driver->version >= 30 ? GL_RED : GL_LUMINANCE;
}

static GLint internal_format(const HudTools *gl, GLenum format) {
    switch (format) {
    case GL_RED:
        return GL_R8;
    case GL_BGRA:
        return gl->driver->is_es ? GL_BGRA : GL_RGBA;
    default:
        return (GLint)format;
    }
}

GLuint create_hud_texture(const HudTools *gl, GLenum format, GLsizei width, GLsizei height) {
    GLuint texture;
    gl->GenTextures(1, &texture);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);

    Unpacking programs = exchange_unpacking(gl, plain_unpacking);
    gl->TexImage2D(GL_TEXTURE_2D, 0, internal_format(gl, format), width, height, 0, format,
                   GL_UNSIGNED_BYTE, NULL);
    exchange_unpacking(gl, programs);
    return texture;
}

void upload_hud_rows(const HudTools *gl, GLenum format, GLsizei width, HudRows rows,
                     const void *texels) {
    Unpacking programs = exchange_unpacking(gl, plain_unpacking);
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, (GLint)rows.first, width,
                      (GLsizei)(rows.end - rows.first), format, GL_UNSIGNED_BYTE, texels);
    exchange_unpacking(gl, programs);
}

void bind_hud_atlas(const HudTools *gl, Device *device, const HudBoard *board,
                    const HudPanel *panel) {
    GLuint texture = device->hud_atlas;
    gl->BindTexture(GL_TEXTURE_2D, texture);
    if (texture && device->hud_atlas_version == panel->atlas_version) {
        return;
    }

    if (!texture) {
        texture = create_hud_texture(gl, atlas_format(gl), HUD_ATLAS_SIDE, HUD_ATLAS_SIDE);
    }
    upload_hud_rows(gl, atlas_format(gl), HUD_ATLAS_SIDE, (HudRows){0, panel->atlas_rows},
                    board->atlas);
    device->hud_atlas_version = panel->atlas_version;
    device->hud_atlas = texture;
}
