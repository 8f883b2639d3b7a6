// A GLES built on another, as ANGLE can be: it opens the library that FRONT_BACK_END names, and
// makes two of its draws for each one. It has no timers of its own.
#include <EGL/egl.h>
#include <GLES3/gl3.h>
#include <dlfcn.h>
#include <stdlib.h>

static void *back_end;

#define BACK_END(function) ((__typeof__(function) *)dlsym(back_end, #function))

EGLBoolean eglMakeCurrent(EGLDisplay display, EGLSurface draw, EGLSurface read,
                          EGLContext context) {
    back_end = dlopen(getenv("FRONT_BACK_END"), RTLD_NOW | RTLD_LOCAL);
    return BACK_END(eglMakeCurrent)(display, draw, read, context);
}

EGLBoolean eglSwapBuffers(EGLDisplay display, EGLSurface surface) {
    return BACK_END(eglSwapBuffers)(display, surface);
}

__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char *name) {
    return dlsym(RTLD_DEFAULT, name);
}

void glDrawArrays(GLenum mode, GLint first, GLsizei count) {
    BACK_END(glDrawArrays)(mode, first, count);
    BACK_END(glDrawArrays)(mode, first, count);
}

void glFlush(void) {}

void glGetIntegerv(GLenum name, GLint *data) {
    BACK_END(glGetIntegerv)(name, data);
}

const GLubyte *glGetString(GLenum name) {
    return (const GLubyte *)(name == GL_VERSION ? "OpenGL ES 2.0" : "front");
}
