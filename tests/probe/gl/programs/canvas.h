// What the GL test programs and benchmarks share: a context that needs no display, and things to
// draw with. A failure ends the process.
#pragma once

#include <EGL/egl.h>
#include <stdbool.h>
#include <stdint.h>

#define REQUIRE(condition) ((condition) ? (void)0 : give_up(#condition, __LINE__))
_Noreturn void give_up(const char *condition, int line);

typedef struct {
    bool desktop; // a compatibility context instead of GLES 3
    bool debug;   // prints each GL error as it happens
    bool srgb;
    int width, height; // else CANVAS_SIDE
    EGLContext shared;
} CanvasOptions;

enum {
    CANVAS_SIDE = 64
};

typedef struct {
    EGLDisplay display;
    EGLContext context;
    EGLSurface surface;
} Canvas;

// A context and a pbuffer, made current.
Canvas canvas_open(CanvasOptions options);
void canvas_bind(const Canvas *canvas);
void canvas_swap(const Canvas *canvas);
void canvas_close(const Canvas *canvas);

// The body is GLSL ES 3.10, without its heading.
void add_shader(unsigned program, unsigned stage, const char *body);
unsigned link_and_use(unsigned program);

// A program that needs no vertex data. Three vertices cover the viewport, and its cost for each
// pixel is in proportion to set_loops().
unsigned make_program(void);
void set_loops(int loops);
unsigned make_compute_program(void);

// A square RGBA8 framebuffer object, left bound.
unsigned make_target(int side);

// Of the lower left corner of the framebuffer being read, CANVAS_SIDE pixels square.
uint32_t checksum_pixels(void);

// A list of these ends with a null name.
typedef struct {
    const char *name;
    void (*run)(void);
} Scenario;

// Runs the one that the first argument names, and returns the status for main().
int run_scenario(const Scenario *scenarios, int argc, char **argv);
