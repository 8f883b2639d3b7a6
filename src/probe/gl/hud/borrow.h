// Borrows a context from the program for one draw, and gives it back as it was. Of state that has
// several indices only the first is touched. For the thread on which the context is current.
#pragma once

#include "probe/gl/hud/tools.h"

#include <stdint.h>

// The program's state, as far as it acts on fragments.
typedef struct {
    GLint framebuffer;
    GLint colour_mask[4];
    uint32_t switches; // a bit for each of the tools' that was on

    bool blends;
    GLint factors[4];
    GLint equations[2];
} OutputLoan;

// Leaves the context ready to blend premultiplied colours into the window.
void output_loan_begin(const HudTools *gl, OutputLoan *loan);
void output_loan_end(const HudTools *gl, const OutputLoan *loan);

// All of it that a draw depends on.
typedef struct {
    GLint program;
    GLint vertex_array;
    GLint active_texture;
    GLint texture; // this and the sampler are of unit 0
    GLint sampler;
    GLfloat viewport[4];
    bool moves_viewport;
    GLint polygon_modes[2];
    uint32_t switches;
    OutputLoan output;
} Loan;

// Looks, and changes nothing. Returns why the state could not be put back, or NULL.
const char *loan_prepare(const HudTools *gl, Loan *loan);

// Leaves the context ready to draw triangles that way, with unit 0 active.
void loan_begin(const HudTools *gl, Loan *loan, GLsizei width, GLsizei height);
void loan_end(const HudTools *gl, const Loan *loan);

// The little of the program's state that a blit depends on.
typedef struct {
    GLint read_framebuffer;
    GLint draw_framebuffer;
    bool scissors;
    bool discards;
    bool encodes;
} BlitLoan;

// Leaves the context ready to copy pixels as they are from that framebuffer into the window.
void blit_loan_begin(const HudTools *gl, BlitLoan *loan, GLuint source);
void blit_loan_end(const HudTools *gl, const BlitLoan *loan);
