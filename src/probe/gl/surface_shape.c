#include "probe/gl/surface_shape.h"

#include "base/clock.h"

#define MEASURING_PERIOD (250 * MILLISECOND)

typedef struct {
    GLint red;
    GLint alpha;
    GLint depth;
    GLint stencil;
    GLint encoding;
} Bits;

static GLint ask(const Driver *driver, GLenum buffer, GLenum name) {
    GLint value = 0;
    driver->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, buffer, name, &value);
    return value;
}

// Any other question about an absent buffer is an error.
static GLint ask_if_present(const Driver *driver, GLenum buffer, GLenum name) {
    bool is_present = ask(driver, buffer, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE;
    return is_present ? ask(driver, buffer, name) : 0;
}

// A core profile has only the first way to ask, and versions before 3.0 only the second.
static Bits bits_of_surface(const Driver *driver) {
    if (driver_has(driver, (Since){30, 30})) {
        GLenum colour = surface_buffer(driver);
        return (Bits){
            .red = ask_if_present(driver, colour, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE),
            .alpha = ask_if_present(driver, colour, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE),
            .depth = ask_if_present(driver, GL_DEPTH, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE),
            .stencil = ask_if_present(driver, GL_STENCIL, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE),
            .encoding = ask_if_present(driver, colour, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING),
        };
    }
    return (Bits){
        .red = driver_integer(driver, GL_RED_BITS),
        .alpha = driver_integer(driver, GL_ALPHA_BITS),
        .depth = driver_integer(driver, GL_DEPTH_BITS),
        .stencil = driver_integer(driver, GL_STENCIL_BITS),
    };
}

static GLenum colour_format(Bits bits) {
    switch (bits.red) {
    case 4:
        return GL_RGBA4;
    case 5:
        return bits.alpha ? GL_RGB5_A1 : GL_RGB565;
    case 8:
        if (bits.encoding == GL_SRGB) {
            return bits.alpha ? GL_SRGB8_ALPHA8 : GL_SRGB8;
        }
        return bits.alpha ? GL_RGBA8 : GL_RGB8;
    case 10:
        return bits.alpha ? GL_RGB10_A2 : GL_RGB10;
    case 16:
        return bits.alpha ? GL_RGBA16F : GL_RGB16F;
    default:
        return 0;
    }
}

static GLenum depth_format(Bits bits) {
    switch (bits.depth) {
    case 16:
        return GL_DEPTH_COMPONENT16;
    case 24:
        return bits.stencil ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT24;
    case 32:
        return bits.stencil ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32;
    default:
        return bits.stencil ? GL_STENCIL_INDEX8 : 0;
    }
}

static void measure(Context *context) {
    SurfaceShape *shape = &context->framebuffers.surface;
    context->platform->measure_surface(context, &shape->width, &shape->height);
    shape->measured_ns = clock_now();
}

static SurfaceShape *shape_of_current(Context *context) {
    SurfaceShape *shape = &context->framebuffers.surface;
    if (shape->surface != context->surface) {
        *shape = (SurfaceShape){.surface = context->surface};
        if (context->surface) {
            measure(context);
        }
    }
    return shape;
}

void learn_surface_shape(Context *context) {
    if (context->framebuffers.drawn) {
        return;
    }

    SurfaceShape *shape = shape_of_current(context);
    if (context->surface && !shape->has_formats) {
        Bits bits = bits_of_surface(&context->driver);
        shape->colour_format = colour_format(bits);
        shape->depth_format = depth_format(bits);
        shape->samples = driver_integer(&context->driver, GL_SAMPLES);
        shape->has_formats = true;
    }
}

void follow_surface_size(Context *context) {
    const SurfaceShape *shape = &context->framebuffers.surface;
    if (context->surface && shape->surface == context->surface &&
        clock_now() - shape->measured_ns > MEASURING_PERIOD) {
        measure(context);
    }
}

const SurfaceShape *surface_shape_with_viewport(Context *context, GLsizei width, GLsizei height) {
    SurfaceShape *shape = shape_of_current(context);
    if (shape->viewport[0] && (shape->viewport[0] != width || shape->viewport[1] != height)) {
        measure(context);
    }
    shape->viewport[0] = width;
    shape->viewport[1] = height;
    return shape;
}
