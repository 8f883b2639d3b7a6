#include "doctor/doctor.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <GL/glext.h>
#include <dlfcn.h>
#include <stdio.h>

static PFNEGLGETPROCADDRESSPROC look_up;

#define CALL(command, ...) ((__typeof__(command) *)look_up(#command))(__VA_ARGS__)

static const char *driver_string(GLenum name) {
    const char *text = (const char *)CALL(glGetString, name);
    return text ? text : "";
}

static GLint timestamp_bits(bool is_es) {
    const char *extension = is_es ? "GL_EXT_disjoint_timer_query" : "GL_ARB_timer_query";
    PFNGLGETQUERYIVPROC get = (void *)look_up(is_es ? "glGetQueryivEXT" : "glGetQueryiv");

    GLint bits = 0;
    if (get && strstr(driver_string(GL_EXTENSIONS), extension)) {
        get(GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &bits);
    }
    return bits;
}

// False if the display has no context of that API.
static bool examine_api(EGLDisplay display, int number, bool is_es) {
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE};
    EGLContext context = CALL(eglBindAPI, is_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API)
                             ? CALL(eglCreateContext, display, EGL_NO_CONFIG_KHR, NULL, attributes)
                             : NULL;
    if (!context || !CALL(eglMakeCurrent, display, NULL, NULL, context)) {
        return false;
    }

    char subject[32];
    snprintf(subject, sizeof subject, "%s device %d", is_es ? "GLES" : "OpenGL", number);
    finding(subject, "capture", true, driver_string(GL_RENDERER), NULL);
    finding(subject, "GPU timing", timestamp_bits(is_es) > 0, driver_string(GL_VERSION),
            "Use a driver with timer queries; until then, frames, calls and memory are recorded.");

    CALL(eglMakeCurrent, display, NULL, NULL, NULL);
    CALL(eglDestroyContext, display, context);
    return true;
}

static bool examine_display(EGLDisplay display, int number) {
    if (!display || !CALL(eglInitialize, display, NULL, NULL)) {
        return false;
    }
    bool has_desktop = examine_api(display, number, false);
    return examine_api(display, number, true) || has_desktop;
}

// EGL's devices need no window system. Without them, the default display may still do.
static bool examine_devices(void) {
    PFNEGLQUERYDEVICESEXTPROC query_devices = (void *)look_up("eglQueryDevicesEXT");
    PFNEGLGETPLATFORMDISPLAYEXTPROC get_display = (void *)look_up("eglGetPlatformDisplayEXT");
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    if (query_devices && get_display) {
        query_devices(COUNT_OF(devices), devices, &count);
    }

    bool any = false;
    for (EGLint index = 0; index < count; index++) {
        any |= examine_display(get_display(EGL_PLATFORM_DEVICE_EXT, devices[index], NULL), index);
    }
    return any || examine_display(CALL(eglGetDisplay, EGL_DEFAULT_DISPLAY), 0);
}

static void examine(void) {
    void *library = dlopen("libEGL.so.1", RTLD_NOW);
    look_up = library ? dlsym(library, "eglGetProcAddress") : NULL;
    if (!look_up) {
        finding("OpenGL", "capture", false, "no EGL library",
                "Install libegl1. Programs that use GLX are recorded without it.");
    } else if (!examine_devices()) {
        finding("OpenGL", "capture", false, "no device",
                "Install your GPU's GL driver, or libegl-mesa0 and libgl1-mesa-dri.");
    }
}

const Examination gl_examination = {"OpenGL", examine};
