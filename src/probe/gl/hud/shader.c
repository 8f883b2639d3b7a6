#include "probe/gl/hud/shader.h"

#include "base/memory.h"

_Static_assert(HUD_ATLAS_SIDE == 512 && HUD_COLOURS == 16, "the shaders agree");

// Each dialect has a head for the vertex shader and one for the fragment shader.
static const char *const es_heads[] = {
    "#version 100\n",
    "#version 100\n"
    "#ifdef GL_FRAGMENT_PRECISION_HIGH\nprecision highp float;\n"
    "#else\nprecision mediump float;\n#endif\n"
    "#define blended gl_FragColor\n",
};
static const char *const old_heads[] = {
    "#version 110\n",
    "#version 110\n#define blended gl_FragColor\n",
};
static const char *const core_heads[] = {
    "#version 140\n#define attribute in\n#define varying out\n",
    "#version 140\n#define varying in\n#define texture2D texture\nout vec4 blended;\n",
};

static const char vertex_body[] =
    "attribute vec4 vertex;\n"
    "uniform vec4 transform;\n"
    "uniform vec4 colours[16];\n"
    "varying vec2 texel;\n"
    "varying vec4 colour;\n"
    "void main() {\n"
    "    float ink = floor(vertex.z / 512.0);\n"
    "    gl_Position = vec4(vertex.xy * transform.xy + transform.zw, 0.0, 1.0);\n"
    "    texel = vec2(vertex.z - 512.0 * ink, vertex.w) / 512.0;\n"
    "    colour = colours[int(ink)];\n"
    "}\n";

static const char plain_body[] = "varying vec4 colour;\n"
                                 "void main() { blended = colour; }\n";

static const char glyph_body[] =
    "uniform sampler2D atlas;\n"
    "uniform float bend;\n"
    "varying vec2 texel;\n"
    "varying vec4 colour;\n"
    "void main() {\n"
    "    float coverage = texel.y < 1.0 ? texture2D(atlas, texel).r : 1.0;\n"
    "    float bent = bend * coverage * (1.0 - coverage);\n"
    "    blended = vec4(colour.rgb * (coverage - bent), colour.a * (coverage + bent));\n"
    "}\n";

static void attach_stage(const HudTools *gl, GLuint program, GLenum stage, const char *head,
                         const char *body) {
    const char *parts[] = {head, body};
    GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, COUNT_OF(parts), parts, NULL);
    gl->CompileShader(shader);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
}

bool hud_shader_build(const HudTools *gl, HudLayer layer, HudShader *shader) {
    const char *const *heads = gl->driver->is_es          ? es_heads
                               : gl->driver->version < 31 ? old_heads
                                                          : core_heads;
    GLuint program = shader->program = gl->CreateProgram();
    attach_stage(gl, program, GL_VERTEX_SHADER, heads[0], vertex_body);
    attach_stage(gl, program, GL_FRAGMENT_SHADER, heads[1],
                 layer == HUD_PLAIN ? plain_body : glyph_body);
    gl->BindAttribLocation(program, 0, "vertex");
    gl->LinkProgram(program);

    GLint linked = false;
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) {
        shader->transform = gl->GetUniformLocation(program, "transform");
        shader->colours = gl->GetUniformLocation(program, "colours");
        shader->bend = gl->GetUniformLocation(program, "bend");
    }
    return linked;
}
