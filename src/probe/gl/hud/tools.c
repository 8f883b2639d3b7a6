#include "probe/gl/hud/tools.h"

enum {
    CLIP_DISTANCES = 8, // the least that a version which has them allows
    CLIP_PLANES = 6
};

static bool offers(const Driver *driver, Since since, const char *desktop, const char *es) {
    const char *extension = driver->is_es ? es : desktop;
    return driver_has(driver, since) || (extension && driver_has_extension(driver, extension));
}

static bool has_fixed_functions(const Driver *driver) {
    if (driver_has(driver, (Since){32, NEVER})) {
        return driver_integer(driver, GL_CONTEXT_PROFILE_MASK) &
               GL_CONTEXT_COMPATIBILITY_PROFILE_BIT;
    }
    if (driver_has(driver, (Since){30, NEVER}) &&
        driver_integer(driver, GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT) {
        return false;
    }
    return !driver->is_es &&
           (driver->version < 31 || driver_has_extension(driver, "GL_ARB_compatibility"));
}

static void add_switch(HudTools *gl, GLenum capability, bool exists) {
    gl->switches[gl->switch_count] = capability;
    gl->switch_count += exists;
}

static void list_switches(HudTools *gl) {
    const Driver *driver = gl->driver;
    add_switch(gl, GL_DEPTH_TEST, true);
    add_switch(gl, GL_STENCIL_TEST, true);
    add_switch(gl, GL_SCISSOR_TEST, true);
    add_switch(gl, GL_SAMPLE_COVERAGE, true);
    add_switch(gl, GL_SAMPLE_ALPHA_TO_COVERAGE, true);
    add_switch(gl, GL_SAMPLE_MASK, driver_has(driver, (Since){32, 31}));
    add_switch(gl, GL_RASTERIZER_DISCARD, driver_has(driver, (Since){30, 30}));
    add_switch(gl, GL_FRAMEBUFFER_SRGB, gl->switches_srgb);
    add_switch(gl, GL_SAMPLE_ALPHA_TO_ONE, !driver->is_es);
    add_switch(gl, GL_COLOR_LOGIC_OP, !driver->is_es);
    add_switch(gl, GL_ALPHA_TEST, gl->has_sided_polygon_modes);
    gl->output_switch_count = gl->switch_count;

    add_switch(gl, GL_CULL_FACE, true);
    add_switch(gl, GL_POLYGON_SMOOTH, !driver->is_es);
    add_switch(gl, GL_POLYGON_STIPPLE, gl->has_sided_polygon_modes);

    bool has_distances = offers(driver, (Since){30, NEVER}, NULL, "GL_EXT_clip_cull_distance");
    for (GLenum index = 0; index < CLIP_DISTANCES; index++) {
        add_switch(gl, GL_CLIP_DISTANCE0 + index,
                   has_distances || (!driver->is_es && index < CLIP_PLANES));
    }
}

static void inspect(HudTools *gl) {
    const Driver *driver = gl->driver;
    gl->has_framebuffers = offers(driver, (Since){30, 20}, "GL_ARB_framebuffer_object", NULL);
    gl->has_samplers = offers(driver, (Since){33, 30}, "GL_ARB_sampler_objects", NULL);
    gl->has_feedback_objects = driver_has(driver, (Since){40, 30});
    gl->has_clip_control =
        offers(driver, (Since){45, NEVER}, "GL_ARB_clip_control", "GL_EXT_clip_control");
    gl->has_sided_polygon_modes = has_fixed_functions(driver);
    gl->draws_textures =
        driver_has(driver, (Since){30, 30}) && driver_has_extension(driver, "GL_NV_draw_texture");
    gl->switches_srgb =
        offers(driver, (Since){30, NEVER}, "GL_ARB_framebuffer_sRGB", "GL_EXT_sRGB_write_control");
    gl->indexes_blending = driver_has(driver, (Since){40, 32});
    list_switches(gl);
}

bool hud_tools_load(HudTools *gl, const Driver *driver, GetProcAddress *get_proc_address) {
    if (driver->version < 20 || !offers(driver, (Since){30, 30}, "GL_ARB_vertex_array_object",
                                        "GL_OES_vertex_array_object")) {
        return false;
    }

#define LOAD_FOR_HUD(name) gl->name = driver_function(get_proc_address, "gl" #name);
    HUD_FUNCTIONS(LOAD_FOR_HUD)
    if (driver->is_es && driver->version < 30) {
        gl->BindVertexArray = get_proc_address("glBindVertexArrayOES");
        gl->GenVertexArrays = get_proc_address("glGenVertexArraysOES");
    }
    if (driver->is_es && driver->indexes_viewports) {
        gl->ViewportIndexedfv = get_proc_address("glViewportIndexedfvOES");
    }

    gl->driver = driver;
    inspect(gl);
    return gl->CreateProgram && gl->BindVertexArray;
}
