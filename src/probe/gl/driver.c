#include "probe/gl/driver.h"

#include "base/parse.h"
#include "probe/gl/dlsym.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

const char *driver_string(const Driver *driver, GLenum name) {
    const char *text = (const char *)driver->GetString(name);
    return text ? text : "";
}

GLint driver_integer(const Driver *driver, GLenum name) {
    GLint value = 0;
    driver->GetIntegerv(name, &value);
    return value;
}

static bool is_indexed(const Driver *driver, GLenum capability) {
    return capability == GL_BLEND ? driver->indexes_targets
                                  : capability == GL_SCISSOR_TEST && driver->indexes_viewports;
}

// Asked without an index, NVIDIA's driver says whether any is on.
bool driver_is_on(const Driver *driver, GLenum capability) {
    return is_indexed(driver, capability) ? driver->IsEnabledi(capability, 0)
                                          : driver->IsEnabled(capability);
}

void driver_switch(const Driver *driver, GLenum capability, bool on) {
    if (is_indexed(driver, capability)) {
        (on ? driver->Enablei : driver->Disablei)(capability, 0);
    } else {
        (on ? driver->Enable : driver->Disable)(capability);
    }
}

static bool has_word(const char *words, const char *word) {
    size_t length = strlen(word);
    for (const char *at = words; (at = strstr(at, word)); at += length) {
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length])) {
            return true;
        }
    }
    return false;
}

// A core profile refuses to give its extensions as one string.
bool driver_has_extension(const Driver *driver, const char *name) {
    if (!driver_has(driver, (Since){30, NEVER})) {
        return has_word(driver_string(driver, GL_EXTENSIONS), name);
    }

    for (GLint index = driver_integer(driver, GL_NUM_EXTENSIONS); index-- > 0;) {
        const char *extension = (const char *)driver->GetStringi(GL_EXTENSIONS, index);
        if (extension && strcmp(extension, name) == 0) {
            return true;
        }
    }
    return false;
}

GLenum surface_buffer(const Driver *driver) {
    if (driver->is_es) {
        return GL_BACK;
    }
    return driver_integer(driver, GL_DOUBLEBUFFER) ? GL_BACK_LEFT : GL_FRONT_LEFT;
}

GLuint object_at(const Driver *driver, const Target *targets, Place place) {
    if (place.name) {
        return place.name;
    }

    for (; targets->target; targets++) {
        if (targets->target == place.target && driver_has(driver, targets->since)) {
            return (GLuint)driver_integer(driver, targets->binding);
        }
    }
    return 0;
}

// As in "4.5 (Core Profile) Mesa" or "OpenGL ES 3.2 NVIDIA".
static void read_version(Driver *driver) {
    const char *text = driver_string(driver, GL_VERSION);
    char *rest;
    long major = strtol(text + strcspn(text, "0123456789"), &rest, 10);
    long minor = *rest == '.' ? strtol(rest + 1, NULL, 10) : 0;

    driver->is_es = starts_with(text, "OpenGL ES");
    driver->version = (int)(major * 10 + minor);
}

static void recognise(Driver *driver) {
    const char *renderer = driver_string(driver, GL_RENDERER);
    driver->is_software = strstr(renderer, "llvmpipe");
    driver->is_zink = starts_with(renderer, "zink");
    driver->runs_on_vulkan =
        driver->is_zink || (starts_with(renderer, "ANGLE") && strstr(renderer, "Vulkan"));
}

static void find_indexed_state(Driver *driver) {
    const char *viewports = driver->is_es ? "GL_OES_viewport_array" : "GL_ARB_viewport_array";
    driver->indexes_targets = driver_has(driver, (Since){30, 32});
    driver->indexes_viewports =
        driver_has(driver, (Since){41, NEVER}) ||
        (driver->indexes_targets && driver_has_extension(driver, viewports));
}

static void load_timers(Driver *driver, GetProcAddress *get_proc_address) {
    bool present =
        driver->is_es ? driver_has_extension(driver, "GL_EXT_disjoint_timer_query")
                      : driver->version >= 33 || driver_has_extension(driver, "GL_ARB_timer_query");

#define LOAD_TIMER(name)                                                            \
    driver->name = get_proc_address(driver->is_es ? "gl" #name "EXT" : "gl" #name); \
    present = present && driver->name;
    TIMER_FUNCTIONS(LOAD_TIMER)

    if (present) {
        driver->GetQueryiv(GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &driver->timestamp_bits);
    }
    driver->has_query_buffers = driver_has(driver, (Since){44, NEVER}) ||
                                driver_has_extension(driver, "GL_ARB_query_buffer_object") ||
                                driver_has_extension(driver, "GL_AMD_query_buffer_object");
}

// Before EGL 1.5, GetProcAddress need not know the core functions.
void *driver_function(GetProcAddress *get_proc_address, const char *name) {
    void *function = get_proc_address(name);
    return function ? function : plain_dlsym(RTLD_DEFAULT, name);
}

bool driver_load(Driver *driver, GetProcAddress *get_proc_address) {
#define LOAD_CORE(name) driver->name = driver_function(get_proc_address, "gl" #name);
    CORE_FUNCTIONS(LOAD_CORE)
    PICTURE_FUNCTIONS(LOAD_CORE)
    dlerror();
    if (!driver->GetString || !driver->GetIntegerv || !driver->Flush) {
        return false;
    }

    read_version(driver);
    recognise(driver);
    find_indexed_state(driver);
    load_timers(driver, get_proc_address);
    return driver->version > 0;
}
