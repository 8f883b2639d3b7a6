// What only desktop GL can do, in a compatibility context.
#include "canvas.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <stdio.h>

static void draw_rectangle(void) {
    glBegin(GL_QUADS);
    glVertex2f(-1, -1);
    glVertex2f(1, -1);
    glVertex2f(1, 0);
    glVertex2f(-1, 0);
    glEnd();
}

static void invented_names(void) {
    Canvas canvas = canvas_open((CanvasOptions){.desktop = true});
    draw_rectangle();
    canvas_swap(&canvas);

    for (GLuint name = 1; name <= 64; name++) {
        REQUIRE(name % 2 || !glIsQuery(name));
        glBindTexture(GL_TEXTURE_2D, name);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, &name);
        glBeginQuery(GL_SAMPLES_PASSED, name);
        draw_rectangle();
        glEndQuery(GL_SAMPLES_PASSED);
    }
    canvas_swap(&canvas);
    draw_rectangle();
    canvas_swap(&canvas);

    for (GLuint name = 1; name <= 64; name++) {
        GLuint samples = 0;
        GLuint texel = 0;
        glGetQueryObjectuiv(name, GL_QUERY_RESULT, &samples);
        glBindTexture(GL_TEXTURE_2D, name);
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, &texel);
        REQUIRE(samples == CANVAS_SIDE * CANVAS_SIDE / 2 && texel == name);
    }
    REQUIRE(glGetError() == GL_NO_ERROR);
}

static void own_timers(void) {
    Canvas canvas = canvas_open((CanvasOptions){.desktop = true});
    GLuint buffer;
    GLuint query;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_QUERY_BUFFER, buffer);
    glBufferData(GL_QUERY_BUFFER, 8, NULL, GL_STREAM_READ);
    glGenQueries(1, &query);

    glBeginQuery(GL_TIME_ELAPSED, query);
    for (int frame = 0; frame < 3; frame++) {
        draw_rectangle();
        glFinish();
        canvas_swap(&canvas);
    }
    glEndQuery(GL_TIME_ELAPSED);

    GLint bound = 0;
    glGetIntegerv(GL_QUERY_BUFFER_BINDING, &bound);
    REQUIRE(bound == (GLint)buffer && glGetError() == GL_NO_ERROR);
}

// Compiling the list draws nothing. Each frame then has one draw of each style.
static void old_styles(void) {
    Canvas canvas = canvas_open((CanvasOptions){.desktop = true});
    GLuint list = glGenLists(1);
    glNewList(list, GL_COMPILE);
    glClear(GL_COLOR_BUFFER_BIT);
    draw_rectangle();
    glEndList();

    for (int frame = 0; frame < 2; frame++) {
        glCallList(list);
        draw_rectangle();
        glMultiDrawArrays(GL_TRIANGLES, (GLint[]){0, 0}, (GLsizei[]){3, 6}, 2);
        canvas_swap(&canvas);
    }
    printf("%08x %#x\n", checksum_pixels(), glGetError());
}

static void direct_access(void) {
    canvas_open((CanvasOptions){.desktop = true});
    GLuint buffer;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, 512, NULL, 0);

    GLuint textures[2];
    glCreateTextures(GL_TEXTURE_CUBE_MAP, 1, &textures[0]);
    glTextureStorage2D(textures[0], 1, GL_R8, 16, 16);
    glCreateTextures(GL_TEXTURE_2D, 1, &textures[1]);
    glTextureStorage2D(textures[1], 2, GL_RGBA8, 32, 16);

    GLuint framebuffer;
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, textures[1], 1);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    draw_rectangle();
    glInvalidateNamedFramebufferData(framebuffer, 1, &(GLenum){GL_COLOR_ATTACHMENT0});
    glFlush();

    glObjectLabel(GL_FRAMEBUFFER, framebuffer, -1, "named target");
    draw_rectangle();
    REQUIRE(glGetError() == GL_NO_ERROR);
}

// Each pixel of a slanted triangle shows how many lanes took part in its ballot.
static void ballots(void) {
    static const char *const source =
        "#version 400 compatibility\n"
        "#extension GL_ARB_shader_ballot : require\n"
        "#extension GL_ARB_gpu_shader_int64 : require\n"
        "void main() { gl_FragColor = vec4(bitCount(uint(ballotARB(true))) / 255.0); }";
    Canvas canvas = canvas_open((CanvasOptions){.desktop = true});
    glUseProgram(glCreateShaderProgramv(GL_FRAGMENT_SHADER, 1, &source));

    glBegin(GL_TRIANGLES);
    glVertex2f(-1, -1);
    glVertex2f(1, -0.5F);
    glVertex2f(0, 1);
    glEnd();
    REQUIRE(glGetError() == GL_NO_ERROR);
    printf("%x\n", checksum_pixels());
    canvas_swap(&canvas);
    canvas_close(&canvas);
}

int main(int argc, char **argv) {
    static const Scenario scenarios[] = {
        {"invented-names", invented_names}, {"own-timers", own_timers}, {"old-styles", old_styles},
        {"direct-access", direct_access},   {"ballots", ballots},       {0},
    };
    return run_scenario(scenarios, argc, argv);
}
