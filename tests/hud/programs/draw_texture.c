// Gives a compatibility context of Mesa's the function of GL_NV_draw_texture, for whole textures at
// their own size, upside down. glDrawPixels() goes through the same per-fragment operations. Each
// call adds a line to stuck.log, and one that the extension forbids aborts.
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <GL/gl.h>
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NEXT(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

static void insist(bool condition) {
    if (!condition) {
        abort();
    }
}

static void *read_texels(GLuint texture, GLsizei width, GLsizei height) {
    GLint filter, texture_width, texture_height;
    insist(glIsTexture(texture));
    glGetTextureParameteriv(texture, GL_TEXTURE_MIN_FILTER, &filter);
    glGetTextureLevelParameteriv(texture, 0, GL_TEXTURE_WIDTH, &texture_width);
    glGetTextureLevelParameteriv(texture, 0, GL_TEXTURE_HEIGHT, &texture_height);
    insist(filter == GL_NEAREST || filter == GL_LINEAR);
    insist(texture_width == width && texture_height == height);

    GLsizei size = width * height * 4;
    void *texels = malloc((size_t)size);
    glGetTextureImage(texture, 0, GL_RGBA, GL_UNSIGNED_BYTE, size, texels);
    return texels;
}

static void draw_pixels(GLfloat left, GLfloat top, GLsizei width, GLsizei height,
                        const void *pixels) {
    GLint program;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    glUseProgram(0);
    glPushClientAttrib(GL_CLIENT_PIXEL_STORE_BIT);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);

    glWindowPos2f(left, top);
    glPixelZoom(1, -1);
    glDrawPixels(width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glPopClientAttrib();
    glUseProgram((GLuint)program);
}

static void draw_texture(GLuint texture, GLuint sampler, GLfloat x0, GLfloat y0, GLfloat x1,
                         GLfloat y1, GLfloat z, GLfloat s0, GLfloat t0, GLfloat s1, GLfloat t1) {
    insist(sampler == 0 && z == 0 && s0 == 0 && t0 == 1 && s1 == 1 && t1 == 0);
    GLsizei width = (GLsizei)(x1 - x0);
    GLsizei height = (GLsizei)(y1 - y0);
    void *texels = read_texels(texture, width, height);
    draw_pixels(x0, y1, width, height, texels);
    free(texels);

    FILE *log = fopen("stuck.log", "a");
    insist(log && fputs("stuck\n", log) >= 0 && fclose(log) == 0);
}

__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char *name) {
    return strcmp(name, "glDrawTextureNV") == 0
               ? (__eglMustCastToProperFunctionPointerType)draw_texture
               : NEXT(eglGetProcAddress)(name);
}

// The probe takes its functions from the library that has this one.
EGLBoolean eglMakeCurrent(EGLDisplay display, EGLSurface draw, EGLSurface read,
                          EGLContext context) {
    return NEXT(eglMakeCurrent)(display, draw, read, context);
}
