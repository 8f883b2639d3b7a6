// What a context offers for drawing the HUD. For the thread on which it is current.
#pragma once

#include "probe/gl/driver.h"

// Each is called only where the version or an extension promises it.
// clang-format off
#define HUD_FUNCTIONS(F)                                                                        \
    F(ActiveTexture) F(AttachShader) F(BindAttribLocation) F(BindBuffer) F(BindFramebuffer)     \
    F(BindSampler) F(BindTexture) F(BindVertexArray) F(BlendEquation) F(BlendEquationSeparate)  \
    F(BlendEquationSeparatei) F(BlendEquationi) F(BlendFuncSeparate) F(BlendFuncSeparatei)      \
    F(BlitFramebuffer) F(BufferData) F(ColorMask) F(ColorMaski) F(CompileShader)                \
    F(CreateProgram) F(CreateShader) F(DeleteBuffers) F(DeleteFramebuffers) F(DeleteShader)     \
    F(DrawArrays) F(DrawTextureNV) F(EnableVertexAttribArray)                                   \
    F(FramebufferTexture2D) F(GenBuffers) F(GenFramebuffers) F(GenTextures) F(GenVertexArrays)  \
    F(GetFloatv) F(GetIntegerv) F(GetProgramiv) F(GetUniformLocation) F(LinkProgram)            \
    F(PixelStorei) F(PolygonMode) F(ShaderSource) F(TexImage2D) F(TexParameteri)                \
    F(TexSubImage2D) F(Uniform1f) F(Uniform4f) F(Uniform4fv) F(UseProgram)                      \
    F(VertexAttribPointer) F(Viewport) F(ViewportIndexedfv)
// clang-format on

enum {
    MAX_HUD_SWITCHES = 32
};

typedef struct {
    HUD_FUNCTIONS(AS_GL_POINTER)
    const Driver *driver;

    bool has_framebuffers;
    bool has_samplers;
    bool has_feedback_objects;
    bool has_clip_control;
    bool has_sided_polygon_modes;
    bool draws_textures;
    bool switches_srgb;
    bool indexes_blending;

    // The capabilities that would change or hide what we draw. Those of the output come first, and
    // the rest act only on triangles.
    size_t output_switch_count;
    size_t switch_count;
    GLenum switches[MAX_HUD_SWITCHES];
} HudTools;

// False for a context without shaders or vertex array objects.
bool hud_tools_load(HudTools *gl, const Driver *driver, GetProcAddress *get_proc_address);
