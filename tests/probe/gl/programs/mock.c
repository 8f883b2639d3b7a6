// A GLES 3 driver whose GPU takes 2 ms for each draw, and starts 20 µs after it is given one.
//
// MOCK_RATE is the speed of its clock, MOCK_BITS the width of its timestamps, or -1 to lack the
// extension, and MOCK_DISJOINT_AT the draw at which its clock jumps. It aborts on a call that would
// wait for the GPU, or that it did not offer.
#include <EGL/egl.h>
#include <GLES3/gl3.h>

#define GL_GLEXT_PROTOTYPES
#include <GLES2/gl2ext.h>
#include <dlfcn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <time.h>

enum {
    MAX_QUERIES = 4096,
    DRAW_NS = 2000000,
    LATENCY_NS = 20000
};

static EGLContext current;
static int64_t busy_until;
static int64_t jump;
static int64_t query_times[MAX_QUERIES];
static uint64_t query_ticks[MAX_QUERIES];
static GLuint queries;
static int draws;
static bool disjoint;

static double setting(const char *name, double otherwise) {
    const char *value = getenv(name);
    return value ? strtod(value, NULL) : otherwise;
}

static int bits(void) {
    return (int)setting("MOCK_BITS", 64);
}

static void insist(bool condition) {
    if (!condition) {
        abort();
    }
}

static int64_t now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

static uint64_t ticks_at(int64_t time) {
    insist(bits() > 0);
    uint64_t ticks = (uint64_t)((double)time * setting("MOCK_RATE", 1)) + jump;
    return ticks & (UINT64_MAX >> (64 - bits()));
}

static int64_t occupy(int64_t duration) {
    int64_t earliest = now() + LATENCY_NS;
    busy_until = (busy_until > earliest ? busy_until : earliest) + duration;
    return busy_until;
}

void glDrawArrays(GLenum mode, GLint first, GLsizei count) {
    (void)mode, (void)first, (void)count;
    occupy(DRAW_NS);
    if (++draws == (int)setting("MOCK_DISJOINT_AT", 0)) {
        disjoint = true;
        jump = INT64_C(5000000000);
    }
}

void glFlush(void) {}

const GLubyte *glGetString(GLenum name) {
    const char *extensions = bits() >= 0 ? "GL_EXT_disjoint_timer_query" : "GL_OES_depth24";
    return (const GLubyte *)(name == GL_VERSION      ? "OpenGL ES 3.0 mock"
                             : name == GL_EXTENSIONS ? extensions
                                                     : "Mock GPU");
}

void glGetIntegerv(GLenum name, GLint *data) {
    *data = 0;
    if (name == GL_GPU_DISJOINT_EXT) {
        *data = disjoint;
        disjoint = false;
    }
}

void glGetFramebufferAttachmentParameteriv(GLenum target, GLenum buffer, GLenum name, GLint *data) {
    (void)target, (void)buffer, (void)name;
    *data = GL_NONE;
}

void glGetInteger64v(GLenum name, GLint64 *data) {
    insist(name == GL_TIMESTAMP_EXT);
    *data = (GLint64)ticks_at(now());
}

void glGetQueryivEXT(GLenum target, GLenum name, GLint *data) {
    insist(bits() >= 0 && target == GL_TIMESTAMP_EXT && name == GL_QUERY_COUNTER_BITS_EXT);
    *data = bits();
}

void glGenQueriesEXT(GLsizei count, GLuint *names) {
    insist(queries + count < MAX_QUERIES);
    for (GLsizei index = 0; index < count; index++) {
        names[index] = ++queries;
    }
}

void glDeleteQueriesEXT(GLsizei count, const GLuint *names) {
    (void)count, (void)names;
}

void glQueryCounterEXT(GLuint name, GLenum target) {
    insist(target == GL_TIMESTAMP_EXT);
    query_times[name] = occupy(0);
    query_ticks[name] = ticks_at(query_times[name]);
}

void glGetQueryObjectuivEXT(GLuint name, GLenum what, GLuint *data) {
    insist(what == GL_QUERY_RESULT_AVAILABLE_EXT);
    *data = query_times[name] <= now();
}

void glGetQueryObjectui64vEXT(GLuint name, GLenum what, GLuint64 *data) {
    insist(what == GL_QUERY_RESULT_EXT && query_times[name] <= now());
    *data = query_ticks[name];
}

EGLBoolean eglMakeCurrent(EGLDisplay display, EGLSurface draw, EGLSurface read,
                          EGLContext context) {
    (void)display, (void)draw, (void)read;
    current = context;
    return EGL_TRUE;
}

EGLContext eglGetCurrentContext(void) {
    return current;
}

EGLBoolean eglSwapBuffers(EGLDisplay display, EGLSurface surface) {
    (void)display, (void)surface;
    return EGL_TRUE;
}

__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char *name) {
    return dlsym(RTLD_DEFAULT, name);
}
