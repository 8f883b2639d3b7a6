// Targets to capture. Those of several formats are 40x20: blue, with the top left quarter half red.
#include "canvas.h"

#include <GLES3/gl32.h>

// This needs the header above.
#include <GLES2/gl2ext.h>
#include <stdio.h>

enum {
    WIDTH = 40,
    HEIGHT = 20
};

static void paint(GLsizei width, GLsizei height) {
    glDisable(GL_SCISSOR_TEST);
    glClearColor(0, 0, 1, 1);
    glClearDepthf(1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    glEnable(GL_SCISSOR_TEST);
    glScissor(0, height / 2, width / 2, height / 2);
    glClearColor(0.5F, 0, 0, 1);
    glClearDepthf(0.25F);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static GLuint new_framebuffer(const char *name) {
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glObjectLabel(GL_FRAMEBUFFER, framebuffer, -1, name);
    return framebuffer;
}

static GLuint new_target(const char *name, GLenum attachment, GLenum format, GLsizei samples) {
    GLuint framebuffer = new_framebuffer(name);
    GLuint renderbuffer;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, WIDTH, HEIGHT);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    return framebuffer;
}

static GLuint new_mipmapped_layer(void) {
    GLuint framebuffer = new_framebuffer("layer");
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, 2, GL_RGBA8, 2 * WIDTH, 2 * HEIGHT, 3);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 1, 2);
    return framebuffer;
}

static void print_state(void) {
    static const GLenum names[] = {
        GL_DRAW_FRAMEBUFFER_BINDING,
        GL_READ_FRAMEBUFFER_BINDING,
        GL_RENDERBUFFER_BINDING,
        GL_PIXEL_PACK_BUFFER_BINDING,
        GL_PACK_ROW_LENGTH,
        GL_SCISSOR_TEST,
        GL_READ_BUFFER,
    };
    for (size_t index = 0; index < sizeof names / sizeof *names; index++) {
        GLint value;
        glGetIntegerv(names[index], &value);
        printf("%d ", value);
    }
    printf("error %#x\n", glGetError());
}

// Three frames, each swapped with a framebuffer object bound and with unusual pack state.
static void formats(bool desktop) {
    Canvas canvas = canvas_open((CanvasOptions){.desktop = desktop, .debug = true});
    GLuint discarded = new_target("discarded", GL_COLOR_ATTACHMENT0, GL_RGBA8, 0);
    GLuint targets[] = {
        new_target("8-bit", GL_COLOR_ATTACHMENT0, GL_RGBA8, 0),
        new_target("sRGB", GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8, 0),
        new_target("10-bit", GL_COLOR_ATTACHMENT0, GL_RGB10_A2, 0),
        new_target("float", GL_COLOR_ATTACHMENT0, GL_RGBA16F, 0),
        new_target("multisampled", GL_COLOR_ATTACHMENT0, GL_RGBA8, 4),
        new_target("depth", GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, 0),
        new_mipmapped_layer(),
    };
    glPixelStorei(GL_PACK_ROW_LENGTH, 100);

    for (int frame = 0; frame < 3; frame++) {
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        paint(CANVAS_SIDE, CANVAS_SIDE);
        glBindFramebuffer(GL_FRAMEBUFFER, discarded);
        paint(WIDTH, HEIGHT);
        glInvalidateFramebuffer(GL_FRAMEBUFFER, 1, &(GLenum){GL_COLOR_ATTACHMENT0});

        for (size_t index = 0; index < sizeof targets / sizeof *targets; index++) {
            glBindFramebuffer(GL_FRAMEBUFFER, targets[index]);
            paint(WIDTH, HEIGHT);
        }
        glReadBuffer(GL_NONE);
        canvas_swap(&canvas);
        print_state();
    }
    canvas_close(&canvas);
}

static void gles(void) {
    formats(false);
}

static void desktop(void) {
    formats(true);
}

// Three frames by their label. Prints the last target's pixels in hex, in rows from the top.
static void unpresented(void) {
    canvas_open((CanvasOptions){0});
    make_program();
    GLuint first = make_target(8);
    GLuint last = make_target(16);

    for (int frame = 0; frame < 3; frame++) {
        glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, "frame");
        glBindFramebuffer(GL_FRAMEBUFFER, first);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glBindFramebuffer(GL_FRAMEBUFFER, last);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glPopDebugGroup();
    }

    unsigned char rows[16][16 * 4];
    glReadPixels(0, 0, 16, 16, GL_RGBA, GL_UNSIGNED_BYTE, rows);
    for (size_t index = 0; index < sizeof rows; index++) {
        printf("%02x", rows[15 - index / sizeof *rows][index % sizeof *rows]);
    }
}

static GLuint new_layered_target(const char *name, GLenum target) {
    GLuint framebuffer = new_framebuffer(name);
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(target, texture);
    if (target == GL_TEXTURE_CUBE_MAP) {
        glTexStorage2D(target, 2, GL_RGBA8, 16, 16);
    } else if (target == GL_TEXTURE_2D_MULTISAMPLE_ARRAY) {
        glTexStorage3DMultisample(target, 4, GL_RGBA8, 8, 8, 3, GL_TRUE);
    } else {
        glTexStorage3D(target, 2, GL_RGBA8, 16, 16, 4);
    }
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture,
                         target != GL_TEXTURE_2D_MULTISAMPLE_ARRAY);
    return framebuffer;
}

// A geometry shader gives layer N a red of N + 1.
static void make_layering_program(void) {
    GLuint program = glCreateProgram();
    add_shader(program, GL_VERTEX_SHADER, "void main() { gl_Position = vec4(0); }");
    add_shader(program, GL_GEOMETRY_SHADER,
               "layout(points) in;\n"
               "layout(triangle_strip, max_vertices = 18) out;\n"
               "layout(location = 0) uniform int count;\n"
               "flat out int layer;\n"
               "void main() {\n"
               "    for (int index = 0; index < 3 * count; index++) {\n"
               "        int corner = index % 3;\n"
               "        gl_Layer = layer = index / 3;\n"
               "        gl_Position = vec4(corner == 1 ? 3 : -1, corner == 2 ? 3 : -1, 0, 1);\n"
               "        EmitVertex();\n"
               "        if (corner == 2) EndPrimitive();\n"
               "    }\n"
               "}\n");
    add_shader(program, GL_FRAGMENT_SHADER,
               "flat in int layer;\n"
               "out vec4 colour;\n"
               "void main() { colour = vec4(float(layer + 1) / 255.0, 0, 0, 1); }\n");
    link_and_use(program);
}

// Targets of 8x8 pixels with all their layers attached.
static void layers(void) {
    Canvas canvas = canvas_open((CanvasOptions){.debug = true});
    const struct {
        GLuint framebuffer;
        int count;
    } targets[] = {
        {new_layered_target("array", GL_TEXTURE_2D_ARRAY), 4},
        {new_layered_target("cube", GL_TEXTURE_CUBE_MAP), 6},
        {new_layered_target("volume", GL_TEXTURE_3D), 2},
        {new_layered_target("samples", GL_TEXTURE_2D_MULTISAMPLE_ARRAY), 3},
    };
    make_layering_program();
    glViewport(0, 0, 8, 8);

    for (int frame = 0; frame < 3; frame++) {
        for (size_t index = 0; index < sizeof targets / sizeof *targets; index++) {
            glBindFramebuffer(GL_FRAMEBUFFER, targets[index].framebuffer);
            glUniform1i(0, targets[index].count);
            glDrawArrays(GL_POINTS, 0, 1);
        }
        canvas_swap(&canvas);
        print_state();
    }
    canvas_close(&canvas);
}

// Shades the top left corner of two framebuffer objects and of the window. It grows with each
// frame, and is 16x24 pixels in frame 2.
static void shade_corners(Canvas canvas) {
    make_program();
    const struct {
        GLuint framebuffer;
        int side;
    } targets[] = {{make_target(48), 48}, {make_target(40), 40}, {0, CANVAS_SIDE}};

    for (int frame = 0; frame < 4; frame++) {
        for (size_t index = 0; index < sizeof targets / sizeof *targets; index++) {
            glBindFramebuffer(GL_FRAMEBUFFER, targets[index].framebuffer);
            glClear(GL_COLOR_BUFFER_BIT);
            glViewport(0, targets[index].side - 24, 4 * (frame + 2), 24);
            glDrawArrays(GL_TRIANGLES, 0, 3);
        }
        canvas_swap(&canvas);
    }
    canvas_close(&canvas);
}

static void corners(void) {
    shade_corners(canvas_open((CanvasOptions){.debug = true}));
}

// The origin turns what is drawn inside a viewport, and leaves the viewport where it is.
static void corners_from_the_top(void) {
    Canvas canvas = canvas_open((CanvasOptions){.debug = true});
    ((PFNGLCLIPCONTROLEXTPROC)eglGetProcAddress("glClipControlEXT"))(GL_UPPER_LEFT_EXT,
                                                                     GL_ZERO_TO_ONE_EXT);
    shade_corners(canvas);
}

// Prints the checksum of a colour that comes from two of eight uniform buffers.
static void uniform_buffers(void) {
    static const float colours[8][2][4] = {[3][1] = {0, 1, 0, 0}, [6][1] = {0, 0, 1, 1}};
    Canvas canvas = canvas_open((CanvasOptions){0});
    GLuint program = glCreateProgram();
    add_shader(program, GL_VERTEX_SHADER,
               "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, "
               "gl_VertexID == 2 ? 3 : -1, 0, 1); }");
    add_shader(program, GL_FRAGMENT_SHADER,
               "layout(binding = 0) uniform Block { highp vec4 unused, colour; } blocks[8];"
               "out highp vec4 colour;"
               "void main() { colour = blocks[3].colour + blocks[6].colour; }");
    link_and_use(program);

    for (GLuint index = 0; index < 8; index++) {
        GLuint buffer;
        glGenBuffers(1, &buffer);
        glBindBufferBase(GL_UNIFORM_BUFFER, index, buffer);
        glBufferData(GL_UNIFORM_BUFFER, sizeof *colours, colours[index], GL_STATIC_DRAW);
    }
    glDrawArrays(GL_TRIANGLES, 0, 3);
    printf("%x\n", checksum_pixels());
    canvas_swap(&canvas);
    canvas_close(&canvas);
}

// Six frames, each with a different picture that is twice as large as the probe's ring.
static void large(void) {
    Canvas canvas = canvas_open((CanvasOptions){0});
    make_target(2048);
    for (int frame = 0; frame < 6; frame++) {
        glClearColor((float)frame / 8, 0, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        canvas_swap(&canvas);
    }
}

static void signed_target(void) {
    Canvas canvas = canvas_open((CanvasOptions){.desktop = true, .debug = true});
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RG8_SNORM, WIDTH, HEIGHT);
    new_framebuffer("signed");
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);

    for (int frame = 0; frame < 3; frame++) {
        glClear(GL_COLOR_BUFFER_BIT);
        canvas_swap(&canvas);
    }
    REQUIRE(glGetError() == GL_NO_ERROR);
}

// The pass ends with only the second viewport's scissor on, and with bytes to be swapped.
static void odd_state(void) {
    const GLenum pack_swap_bytes = 0x0D00;
    Canvas canvas = canvas_open((CanvasOptions){.desktop = true, .debug = true});
    GLuint target = new_target("painted", GL_COLOR_ATTACHMENT0, GL_RGBA32F, 0);
    glPixelStorei(pack_swap_bytes, GL_TRUE);

    for (int frame = 0; frame < 3; frame++) {
        glBindFramebuffer(GL_FRAMEBUFFER, target);
        paint(WIDTH, HEIGHT);
        glDisable(GL_SCISSOR_TEST);
        glEnablei(GL_SCISSOR_TEST, 1);
        canvas_swap(&canvas);

        GLint swaps;
        glGetIntegerv(pack_swap_bytes, &swaps);
        REQUIRE(swaps && !glIsEnabledi(GL_SCISSOR_TEST, 0) && glIsEnabledi(GL_SCISSOR_TEST, 1));
    }
    canvas_close(&canvas);
}

// Uses names that it never generated, while the copy of a pass is under way.
static void invented_buffers(void) {
    const GLuint count = 8;
    Canvas canvas = canvas_open((CanvasOptions){.debug = true});
    GLuint target = new_target("painted", GL_COLOR_ATTACHMENT0, GL_RGBA8, 0);
    canvas_swap(&canvas);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    paint(WIDTH, HEIGHT);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);

    for (GLuint name = 1; name <= count; name++) {
        glBindBuffer(GL_ARRAY_BUFFER, name);
        glBufferData(GL_ARRAY_BUFFER, name, NULL, GL_STATIC_DRAW);
    }
    glFinish();
    canvas_swap(&canvas);

    for (GLuint name = 1; name <= count; name++) {
        GLint size;
        glBindBuffer(GL_ARRAY_BUFFER, name);
        glGetBufferParameteriv(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &size);
        REQUIRE(size == (GLint)name);
    }
    canvas_close(&canvas);
}

int main(int argc, char **argv) {
    static const Scenario scenarios[] = {
        {"gles", gles},
        {"desktop", desktop},
        {"unpresented", unpresented},
        {"layers", layers},
        {"corners", corners},
        {"corners-from-the-top", corners_from_the_top},
        {"uniform-buffers", uniform_buffers},
        {"large", large},
        {"signed", signed_target},
        {"odd-state", odd_state},
        {"invented-buffers", invented_buffers},
        {0},
    };
    return run_scenario(scenarios, argc, argv);
}
