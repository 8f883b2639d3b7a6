#include "probe/gl/hud/borrow.h"

#include "base/memory.h"

#include <string.h>

static const GLint all_channels[4] = {1, 1, 1, 1};
static const GLint premultiplied[4] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE,
                                       GL_ONE_MINUS_SRC_ALPHA};
static const GLint adding[2] = {GL_FUNC_ADD, GL_FUNC_ADD};
static const GLint filling[2] = {GL_FILL, GL_FILL};

#define DIFFERS(array, other) (memcmp(array, other, sizeof(array)) != 0)

static GLenum draw_target(const HudTools *gl) {
    return gl->driver->is_es && gl->driver->version < 30 ? GL_FRAMEBUFFER : GL_DRAW_FRAMEBUFFER;
}

static void set_viewport(const HudTools *gl, const GLfloat *box) {
    if (gl->driver->indexes_viewports) {
        gl->ViewportIndexedfv(0, box);
    } else {
        gl->Viewport((GLint)box[0], (GLint)box[1], (GLsizei)box[2], (GLsizei)box[3]);
    }
}

static void set_colour_mask(const HudTools *gl, const GLint *mask) {
    if (gl->driver->indexes_targets) {
        gl->ColorMaski(0, mask[0], mask[1], mask[2], mask[3]);
    } else {
        gl->ColorMask(mask[0], mask[1], mask[2], mask[3]);
    }
}

static void set_factors(const HudTools *gl, const GLint *factors) {
    if (gl->indexes_blending) {
        gl->BlendFuncSeparatei(0, factors[0], factors[1], factors[2], factors[3]);
    } else {
        gl->BlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
    }
}

// The advanced equations can be set only for colour and alpha at once.
static void set_equations(const HudTools *gl, const GLint *equations) {
    if (equations[0] == equations[1]) {
        gl->indexes_blending ? gl->BlendEquationi(0, equations[0])
                             : gl->BlendEquation(equations[0]);
    } else {
        gl->indexes_blending ? gl->BlendEquationSeparatei(0, equations[0], equations[1])
                             : gl->BlendEquationSeparate(equations[0], equations[1]);
    }
}

static void set_polygon_modes(const HudTools *gl, const GLint *modes) {
    gl->PolygonMode(GL_FRONT_AND_BACK, modes[0]);
    if (gl->has_sided_polygon_modes) {
        gl->PolygonMode(GL_BACK, modes[1]);
    }
}

static uint32_t read_switches(const HudTools *gl, size_t first, size_t end) {
    uint32_t bits = 0;
    for (size_t index = first; index < end; index++) {
        bits |= (uint32_t)driver_is_on(gl->driver, gl->switches[index]) << index;
    }
    return bits;
}

static void set_switches(const HudTools *gl, uint32_t bits, bool on) {
    for (size_t index = 0; bits >> index; index++) {
        if (bits >> index & 1) {
            driver_switch(gl->driver, gl->switches[index], on);
        }
    }
}

// Sets those parts of the state that the program does not have as we want them: to ours, or back.
static void exchange_output(const HudTools *gl, const OutputLoan *loan, bool back) {
    set_switches(gl, loan->switches, back);
    if (!loan->blends) {
        driver_switch(gl->driver, GL_BLEND, !back);
    }

    if (DIFFERS(premultiplied, loan->factors)) {
        set_factors(gl, back ? loan->factors : premultiplied);
    }
    if (DIFFERS(adding, loan->equations)) {
        set_equations(gl, back ? loan->equations : adding);
    }
    if (DIFFERS(all_channels, loan->colour_mask)) {
        set_colour_mask(gl, back ? loan->colour_mask : all_channels);
    }
    if (loan->framebuffer) {
        gl->BindFramebuffer(draw_target(gl), back ? loan->framebuffer : 0);
    }
}

void output_loan_begin(const HudTools *gl, OutputLoan *loan) {
    *loan = (OutputLoan){
        .switches = read_switches(gl, 0, gl->output_switch_count),
        .blends = driver_is_on(gl->driver, GL_BLEND),
    };
    gl->GetIntegerv(GL_BLEND_SRC_RGB, &loan->factors[0]);
    gl->GetIntegerv(GL_BLEND_DST_RGB, &loan->factors[1]);
    gl->GetIntegerv(GL_BLEND_SRC_ALPHA, &loan->factors[2]);
    gl->GetIntegerv(GL_BLEND_DST_ALPHA, &loan->factors[3]);
    gl->GetIntegerv(GL_BLEND_EQUATION_RGB, &loan->equations[0]);
    gl->GetIntegerv(GL_BLEND_EQUATION_ALPHA, &loan->equations[1]);
    gl->GetIntegerv(GL_COLOR_WRITEMASK, loan->colour_mask);
    if (gl->has_framebuffers) {
        gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &loan->framebuffer);
    }

    exchange_output(gl, loan, false);
}

void output_loan_end(const HudTools *gl, const OutputLoan *loan) {
    exchange_output(gl, loan, true);
}

// A program stays in use after it is deleted or fails to link again, but cannot be chosen anew.
const char *loan_prepare(const HudTools *gl, Loan *loan) {
    *loan = (Loan){.polygon_modes = {GL_FILL, GL_FILL}};
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &loan->program);
    gl->GetFloatv(GL_VIEWPORT, loan->viewport);

    GLint is_deleted = false;
    GLint is_linked = true;
    if (loan->program) {
        gl->GetProgramiv(loan->program, GL_DELETE_STATUS, &is_deleted);
        gl->GetProgramiv(loan->program, GL_LINK_STATUS, &is_linked);
    }
    if (is_deleted || !is_linked) {
        return "the program in use at its swap was deleted, or failed to link";
    }

    bool feeds_back = gl->has_feedback_objects &&
                      driver_integer(gl->driver, GL_TRANSFORM_FEEDBACK_ACTIVE) &&
                      !driver_integer(gl->driver, GL_TRANSFORM_FEEDBACK_PAUSED);
    return feeds_back ? "transform feedback was active at its swap" : NULL;
}

static void read_drawing(const HudTools *gl, Loan *loan, const GLfloat *window) {
    loan->switches = read_switches(gl, gl->output_switch_count, gl->switch_count);
    if (!gl->driver->is_es) {
        gl->GetIntegerv(GL_POLYGON_MODE, loan->polygon_modes);
    }
    if (gl->has_samplers) {
        gl->GetIntegerv(GL_SAMPLER_BINDING, &loan->sampler);
    }
    for (size_t index = 0; index < COUNT_OF(loan->viewport); index++) {
        loan->moves_viewport |= loan->viewport[index] != window[index];
    }
}

static void exchange_drawing(const HudTools *gl, const Loan *loan, bool back) {
    set_switches(gl, loan->switches, back);
    if (DIFFERS(filling, loan->polygon_modes)) {
        set_polygon_modes(gl, back ? loan->polygon_modes : filling);
    }
    if (loan->sampler) {
        gl->BindSampler(0, back ? loan->sampler : 0);
    }
}

void loan_begin(const HudTools *gl, Loan *loan, GLsizei width, GLsizei height) {
    gl->GetIntegerv(GL_VERTEX_ARRAY_BINDING, &loan->vertex_array);
    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &loan->active_texture);
    if (loan->active_texture != GL_TEXTURE0) {
        gl->ActiveTexture(GL_TEXTURE0);
    }
    gl->GetIntegerv(GL_TEXTURE_BINDING_2D, &loan->texture);

    const GLfloat window[] = {0, 0, (GLfloat)width, (GLfloat)height};
    read_drawing(gl, loan, window);
    exchange_drawing(gl, loan, false);
    if (loan->moves_viewport) {
        set_viewport(gl, window);
    }
    output_loan_begin(gl, &loan->output);
}

void loan_end(const HudTools *gl, const Loan *loan) {
    output_loan_end(gl, &loan->output);
    if (loan->moves_viewport) {
        set_viewport(gl, loan->viewport);
    }
    exchange_drawing(gl, loan, true);

    gl->BindTexture(GL_TEXTURE_2D, loan->texture);
    if (loan->active_texture != GL_TEXTURE0) {
        gl->ActiveTexture(loan->active_texture);
    }
    gl->BindVertexArray(loan->vertex_array);
    gl->UseProgram(loan->program);
}

static void exchange_blitting(const HudTools *gl, const BlitLoan *loan, bool back) {
    if (loan->scissors) {
        driver_switch(gl->driver, GL_SCISSOR_TEST, back);
    }
    if (loan->discards) {
        driver_switch(gl->driver, GL_RASTERIZER_DISCARD, back);
    }
    if (loan->encodes) {
        driver_switch(gl->driver, GL_FRAMEBUFFER_SRGB, back);
    }
    if (loan->draw_framebuffer) {
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, back ? loan->draw_framebuffer : 0);
    }
}

void blit_loan_begin(const HudTools *gl, BlitLoan *loan, GLuint source) {
    *loan = (BlitLoan){
        .read_framebuffer = driver_integer(gl->driver, GL_READ_FRAMEBUFFER_BINDING),
        .draw_framebuffer = driver_integer(gl->driver, GL_DRAW_FRAMEBUFFER_BINDING),
        .scissors = driver_is_on(gl->driver, GL_SCISSOR_TEST),
        .discards = driver_is_on(gl->driver, GL_RASTERIZER_DISCARD),
        .encodes = gl->switches_srgb && driver_is_on(gl->driver, GL_FRAMEBUFFER_SRGB),
    };
    exchange_blitting(gl, loan, false);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, source);
}

void blit_loan_end(const HudTools *gl, const BlitLoan *loan) {
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, loan->read_framebuffer);
    exchange_blitting(gl, loan, true);
}
