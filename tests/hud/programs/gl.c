// hud-gl SCENARIO [desktop]: swaps a white pbuffer, which keeps what the swap showed.
// Each scenario checks that its own things are intact, and saves the pbuffer as
// shown.raw.
#include "base/clock.h"
#include "base/memory.h"
#include "canvas.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <stdio.h>
#include <string.h>

enum {
    SIDE = 400,
    INVENTED_NAMES = 64
};

static bool desktop;

static Canvas open_window(bool srgb) {
    return canvas_open((CanvasOptions){
        .desktop = desktop, .debug = true, .srgb = srgb, .width = SIDE, .height = SIDE});
}

static uint32_t pixel_at(GLuint framebuffer, int x, int y) {
    uint32_t pixel = 0;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
    return pixel;
}

static void whiten(void) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearColor(1, 1, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

// Long enough for the HUD to change. The last frame follows at once, so that its HUD is the one
// before. `prepare` comes between the clear and the swap, and `check`
// after the swap.
static void show_frames(const Canvas *canvas, void (*prepare)(void), void (*check)(void)) {
    for (int frame = 0; frame < 5; frame++) {
        clock_sleep(frame % 4 ? 30 * MILLISECOND : 0);
        whiten();
        prepare ? prepare() : (void)0;
        canvas_swap(canvas);
        check ? check() : (void)0;
    }
    REQUIRE(pixel_at(0, 10, SIDE - 10) != UINT32_MAX);

    static uint32_t pixels[SIDE * SIDE];
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    FILE *file = fopen("shown.raw", "wb");
    REQUIRE(file && fwrite(pixels, sizeof pixels, 1, file) && fclose(file) == 0);
    REQUIRE(glGetError() == GL_NO_ERROR);
}

static uint32_t texel_of(GLuint name) {
    return 0xFF000000 | name * 0x010203;
}

// Each starts out as a new object would.
static void use_names(void) {
    for (GLuint name = 1; name <= INVENTED_NAMES; name++) {
        GLint filter;
        glBindTexture(GL_TEXTURE_2D, name);
        glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, &filter);
        REQUIRE(filter == GL_LINEAR);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     &(uint32_t){texel_of(name)});

        glBindBuffer(GL_ARRAY_BUFFER, name);
        glBufferData(GL_ARRAY_BUFFER, name, NULL, GL_STATIC_DRAW);

        glBindFramebuffer(GL_FRAMEBUFFER, name);
        REQUIRE(glCheckFramebufferStatus(GL_FRAMEBUFFER) ==
                GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, name, 0);
    }
}

static void check_names(void) {
    for (GLuint name = 1; name <= INVENTED_NAMES; name++) {
        REQUIRE(pixel_at(name, 0, 0) == texel_of(name));

        GLint size;
        glBindBuffer(GL_ARRAY_BUFFER, name);
        glGetBufferParameteriv(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &size);
        REQUIRE(size == (GLint)name);
    }
}

// Query N counts a draw of N pixels.
static void draw_in_queries(void) {
    GLenum target = desktop ? GL_SAMPLES_PASSED : GL_ANY_SAMPLES_PASSED;
    for (GLuint count = 1; count <= INVENTED_NAMES; count++) {
        GLuint name = count;
        desktop ? (void)0 : glGenQueries(1, &name);
        glViewport(0, 0, (GLsizei)count, 1);
        glBeginQuery(target, name);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glEndQuery(target);

        GLuint result;
        glGetQueryObjectuiv(name, GL_QUERY_RESULT, &result);
        REQUIRE(result == (desktop ? count : 1));
    }
}

static void invented_names(void) {
    Canvas canvas = open_window(false);
    show_frames(&canvas, NULL, NULL);
    use_names();
    make_program();
    show_frames(&canvas, draw_in_queries, check_names);
    canvas_close(&canvas);
}

static void second_context(void) {
    Canvas first = open_window(false);
    show_frames(&first, NULL, NULL);
    canvas_close(&first);

    Canvas second = open_window(false);
    use_names();
    make_program();
    show_frames(&second, draw_in_queries, check_names);
    canvas_close(&second);
}

static GLuint offscreen;

static void bind_offscreen(void) {
    glBindFramebuffer(GL_FRAMEBUFFER, offscreen);
    glClear(GL_COLOR_BUFFER_BIT);
}

static void check_offscreen(void) {
    GLint bound;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
    REQUIRE(bound == (GLint)offscreen && pixel_at(offscreen, 10, SIDE - 10) == UINT32_MAX);
}

static void offscreen_target(void) {
    Canvas canvas = open_window(false);
    offscreen = make_target(SIDE);
    show_frames(&canvas, bind_offscreen, check_offscreen);
    canvas_close(&canvas);
}

static const GLenum hindrances[] = {GL_SCISSOR_TEST, GL_CULL_FACE, GL_RASTERIZER_DISCARD,
                                    GL_SAMPLE_ALPHA_TO_COVERAGE};
// clang-format off
static const GLenum watched[] = {
    GL_SCISSOR_TEST, GL_CULL_FACE, GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_BLEND,
    GL_BLEND_SRC_RGB, GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA,
    GL_COLOR_WRITEMASK, GL_VIEWPORT, GL_CURRENT_PROGRAM, GL_VERTEX_ARRAY_BINDING, GL_ACTIVE_TEXTURE,
    GL_ARRAY_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING, GL_UNPACK_ROW_LENGTH,
    GL_READ_FRAMEBUFFER_BINDING};
// clang-format on

typedef struct {
    GLint values[COUNT_OF(watched)][4];
    GLint texture, sampler, blends_second_target, polygon_modes[2];
    GLint second_viewport[4];
    GLint scissors_second_viewport;
} State;

static State state_before;

#define VIEWPORT_COMMAND(name) \
    ((__typeof__(name) *)eglGetProcAddress(desktop ? #name : #name "OES"))

static State read_state(void) {
    State state = {.blends_second_target = glIsEnabledi(GL_BLEND, 1),
                   .scissors_second_viewport = glIsEnabledi(GL_SCISSOR_TEST, 1)};
    GLfloat box[4];
    VIEWPORT_COMMAND(glGetFloati_v)(GL_VIEWPORT, 1, box);
    for (size_t index = 0; index < COUNT_OF(box); index++) {
        state.second_viewport[index] = (GLint)box[index];
    }
    for (size_t index = 0; index < COUNT_OF(watched); index++) {
        glGetIntegerv(watched[index], state.values[index]);
    }
    desktop ? glGetIntegerv(GL_POLYGON_MODE, state.polygon_modes) : (void)0;

    glActiveTexture(GL_TEXTURE0);
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &state.texture);
    glGetIntegerv(GL_SAMPLER_BINDING, &state.sampler);
    glActiveTexture(GL_TEXTURE3);
    return state;
}

static void hinder(void) {
    for (size_t index = 0; index < COUNT_OF(hindrances); index++) {
        glEnable(hindrances[index]);
    }
    glDisablei(GL_SCISSOR_TEST, 1);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glActiveTexture(GL_TEXTURE3);
    state_before = read_state();
    glEnable(GL_TEXTURE0); // an error, left pending
}

static void check_state(void) {
    REQUIRE(glGetError() == GL_INVALID_ENUM);
    REQUIRE(glGetError() == GL_NO_ERROR);
    State after = read_state();
    REQUIRE(memcmp(&after, &state_before, sizeof after) == 0);

    for (size_t index = 0; index < COUNT_OF(hindrances); index++) {
        glDisable(hindrances[index]);
    }
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

static void bind_things(void) {
    GLuint texture, sampler, array, buffer;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glGenSamplers(1, &sampler);
    glBindSampler(0, sampler);
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    make_program();
}

static void hostile_state(void) {
    Canvas canvas = open_window(false);
    glDebugMessageCallback(NULL, NULL);
    bind_things();
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 7);
    glScissor(0, 0, 1, 1);
    glViewport(1, 2, 3, 4);
    VIEWPORT_COMMAND(glViewportIndexedf)(1, 5, 6, 7, 8);
    glCullFace(GL_FRONT_AND_BACK);
    glEnablei(GL_BLEND, 1);
    glBlendFunc(GL_DST_COLOR, GL_ZERO);
    glBlendEquationSeparate(GL_MAX, GL_MIN);
    if (desktop) {
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    }
    show_frames(&canvas, hinder, check_state);
    canvas_close(&canvas);
}

static void srgb_window(void) {
    Canvas canvas = open_window(true);
    desktop ? glEnable(GL_FRAMEBUFFER_SRGB) : (void)0;
    show_frames(&canvas, NULL, NULL);
    canvas_close(&canvas);
}

static void deleted_program(void) {
    Canvas canvas = open_window(false);
    show_frames(&canvas, NULL, NULL);
    GLuint program = make_program();
    glDeleteProgram(program);
    canvas_swap(&canvas);
    REQUIRE(glIsProgram(program) && glGetError() == GL_NO_ERROR);
    canvas_close(&canvas);
}

static void never_again(void) {
    Canvas canvas = open_window(false);
    show_frames(&canvas, NULL, NULL);
    make_program();
    make_target(1);
    for (int step = 0; step < 5000; step++) {
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glFlush();
    }
    glFinish();
    canvas_close(&canvas);
}

int main(int argc, char **argv) {
    static const Scenario scenarios[] = {
        {"invented-names", invented_names},     {"second-context", second_context},
        {"offscreen-target", offscreen_target}, {"hostile-state", hostile_state},
        {"srgb-window", srgb_window},           {"deleted-program", deleted_program},
        {"never-again", never_again},           {0},
    };
    desktop = argc > 2;
    return run_scenario(scenarios, argc, argv);
}
