#include "canvas.h"

#include <EGL/eglext.h>
#include <GLES3/gl32.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void give_up(const char *condition, int line) {
    fprintf(stderr, "line %d: %s does not hold\n", line, condition);
    exit(1);
}

// NVIDIA's driver works without a display only through EGL's first device.
static EGLDisplay open_display(void) {
    PFNEGLQUERYDEVICESEXTPROC query_devices = (void *)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT device;
    EGLint count = 0;
    if (getenv("CANVAS_ON_DEVICE") && query_devices && query_devices(1, &device, &count) && count) {
        return eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    }
    return eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
}

static void GL_APIENTRY print_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                                      GLsizei length, const GLchar *message, const void *user) {
    (void)source, (void)id, (void)severity, (void)length, (void)user;
    if (type == GL_DEBUG_TYPE_ERROR) {
        printf("callback: %s\n", message);
    }
}

Canvas canvas_open(CanvasOptions options) {
    Canvas canvas = {.display = open_display()};
    REQUIRE(eglInitialize(canvas.display, NULL, NULL));
    REQUIRE(eglBindAPI(options.desktop ? EGL_OPENGL_API : EGL_OPENGL_ES_API));

    // clang-format off
    const EGLint wanted[] = {
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT,
        EGL_RENDERABLE_TYPE, options.desktop ? EGL_OPENGL_BIT : EGL_OPENGL_ES3_BIT,
        EGL_RED_SIZE, 8, EGL_ALPHA_SIZE, 8, EGL_NONE};
    const EGLint attributes[] = {
        EGL_CONTEXT_MAJOR_VERSION, options.desktop ? 1 : 3,
        EGL_CONTEXT_OPENGL_DEBUG, options.debug, EGL_NONE};
    const EGLint size[] = {
        EGL_WIDTH, options.width ? options.width : CANVAS_SIDE,
        EGL_HEIGHT, options.height ? options.height : CANVAS_SIDE,
        options.srgb ? EGL_GL_COLORSPACE : EGL_NONE, EGL_GL_COLORSPACE_SRGB, EGL_NONE};
    // clang-format on

    EGLConfig config;
    EGLint count = 0;
    REQUIRE(eglChooseConfig(canvas.display, wanted, &config, 1, &count) && count);
    canvas.context = eglCreateContext(canvas.display, config, options.shared, attributes);
    canvas.surface = eglCreatePbufferSurface(canvas.display, config, size);
    canvas_bind(&canvas);
    if (options.debug) {
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageCallback(print_message, NULL);
    }
    return canvas;
}

void canvas_bind(const Canvas *canvas) {
    REQUIRE(eglMakeCurrent(canvas->display, canvas->surface, canvas->surface, canvas->context));
}

void canvas_swap(const Canvas *canvas) {
    REQUIRE(eglSwapBuffers(canvas->display, canvas->surface));
}

void canvas_close(const Canvas *canvas) {
    REQUIRE(eglMakeCurrent(canvas->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT));
    REQUIRE(eglDestroyContext(canvas->display, canvas->context));
    REQUIRE(eglDestroySurface(canvas->display, canvas->surface));
}

void add_shader(unsigned program, unsigned stage, const char *body) {
    const char *source[] = {"#version 310 es\n#extension GL_EXT_geometry_shader : enable\n"
                            "precision highp float;\n",
                            body};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

unsigned link_and_use(unsigned program) {
    GLint linked = 0;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    REQUIRE(linked);
    glUseProgram(program);
    return program;
}

unsigned make_program(void) {
    GLuint program = glCreateProgram();
    add_shader(
        program, GL_VERTEX_SHADER,
        "void main() {\n"
        "    gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);\n"
        "}\n");
    add_shader(program, GL_FRAGMENT_SHADER,
               "layout(location = 0) uniform int loops;\n"
               "out vec4 colour;\n"
               "void main() {\n"
               "    vec2 value = gl_FragCoord.xy / 64.0;\n"
               "    for (int turn = 0; turn < loops; turn++) value = sin(value.yx * 1.7 + 0.3);\n"
               "    colour = vec4(value, 0.5, 1);\n"
               "}\n");
    return link_and_use(program);
}

void set_loops(int loops) {
    glUniform1i(0, loops);
}

unsigned make_compute_program(void) {
    GLuint program = glCreateProgram();
    add_shader(program, GL_COMPUTE_SHADER, "layout(local_size_x = 1) in;\nvoid main() {}\n");
    return link_and_use(program);
}

unsigned make_target(int side) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, side, side);

    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    glViewport(0, 0, side, side);
    return framebuffer;
}

uint32_t checksum_pixels(void) {
    uint32_t pixels[CANVAS_SIDE * CANVAS_SIDE] = {0};
    glReadPixels(0, 0, CANVAS_SIDE, CANVAS_SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);

    uint32_t sum = 0;
    for (int index = 0; index < CANVAS_SIDE * CANVAS_SIDE; index++) {
        sum = sum * 31 + pixels[index];
    }
    return sum;
}

int run_scenario(const Scenario *scenarios, int argc, char **argv) {
    for (; argc > 1 && scenarios->name; scenarios++) {
        if (strcmp(scenarios->name, argv[1]) == 0) {
            scenarios->run();
            return 0;
        }
    }
    fprintf(stderr, "%s: no such scenario\n", argv[0]);
    return 2;
}
