// Objects of known sizes, in GLES.
#include "canvas.h"

#include <GLES3/gl32.h>
#include <stddef.h>

static GLuint new_buffer(const char *name, GLsizeiptr size) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, size, NULL, GL_STREAM_DRAW);
    glObjectLabel(GL_BUFFER, buffer, -1, name);
    return buffer;
}

static GLuint new_texture(const char *name, GLenum target) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(target, texture);
    glObjectLabel(GL_TEXTURE, texture, -1, name);
    return texture;
}

static void give_level(GLenum target, GLint level, GLsizei side) {
    glTexImage2D(target, level, GL_RGBA, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
}

static void make_textures(void) {
    new_texture("by level", GL_TEXTURE_2D);
    for (int level = 0; level < 5; level++) {
        give_level(GL_TEXTURE_2D, level, 16 >> level);
    }

    new_texture("generated", GL_TEXTURE_2D);
    give_level(GL_TEXTURE_2D, 0, 8);
    glGenerateMipmap(GL_TEXTURE_2D);

    new_texture("cube", GL_TEXTURE_CUBE_MAP);
    for (GLenum face = 0; face < 6; face++) {
        give_level(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, 32);
    }

    new_texture("array", GL_TEXTURE_2D_ARRAY);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, 2, GL_RGBA16F, 16, 8, 3);
    new_texture("compressed", GL_TEXTURE_2D);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_COMPRESSED_RGB8_ETC2, 64, 64);
}

static void sizes(void) {
    canvas_open((CanvasOptions){0});
    make_textures();

    GLuint renderbuffer;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, GL_DEPTH24_STENCIL8, 10, 20);
    glObjectLabel(GL_RENDERBUFFER, renderbuffer, -1, "multisampled");

    new_buffer("streamed", 1000);
    glBufferData(GL_ARRAY_BUFFER, 1000, NULL, GL_STREAM_DRAW);
    new_buffer("grown", 100);
    glBufferData(GL_ARRAY_BUFFER, 300, NULL, GL_STREAM_DRAW);
    REQUIRE(glGetError() == GL_NO_ERROR);

    glBufferData(GL_ARRAY_BUFFER, 7777, NULL, GL_TRIANGLES);
    REQUIRE(glGetError() == GL_INVALID_ENUM);
    new_texture("refused", GL_TEXTURE_2D);
    give_level(GL_TEXTURE_2D, 0, 1 << 20);
    REQUIRE(glGetError() == GL_INVALID_VALUE);
}

// Each of ten frames loses one buffer of 4096 bytes. All else is deleted, in part by another
// context.
static void leak(void) {
    Canvas canvas = canvas_open((CanvasOptions){0});
    GLuint program = make_program();
    GLuint kept = new_buffer("kept", 1 << 16);

    for (int frame = 0; frame < 10; frame++) {
        GLuint texture = new_texture("scratch", GL_TEXTURE_2D);
        give_level(GL_TEXTURE_2D, 0, 32);
        GLuint buffer = new_buffer("scratch", 4096);
        new_buffer("lost", 4096);

        glDrawArrays(GL_TRIANGLES, 0, 3);
        glDeleteBuffers(1, &buffer);
        glDeleteTextures(1, &texture);
        canvas_swap(&canvas);
    }

    Canvas partner = canvas_open((CanvasOptions){.shared = canvas.context});
    glDeleteBuffers(1, &kept);
    glDeleteProgram(program);
    canvas_close(&partner);
    canvas_close(&canvas);
}

int main(int argc, char **argv) {
    static const Scenario scenarios[] = {{"sizes", sizes}, {"leak", leak}, {0}};
    return run_scenario(scenarios, argc, argv);
}
