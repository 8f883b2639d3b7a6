// What one context's driver can do, and its functions for the probe's own use.
//
// A GL error cannot be taken back, so the probe calls nothing that the version and extensions do
// not promise. For the thread on which the context is current.
#pragma once

#include "probe/gl/api.h"

#include <stdbool.h>
#include <stddef.h>

// clang-format off
#define CORE_FUNCTIONS(F)                                                                      \
    F(BindBuffer) F(DeleteTextures) F(Disable) F(Disablei) F(Enable) F(Enablei) F(Flush)       \
    F(GetActiveAttrib) F(GetAttachedShaders) F(GetBufferParameteriv) F(GetInteger64v)          \
    F(GetIntegerv) F(GetProgramInterfaceiv) F(GetProgramiv) F(GetRenderbufferParameteriv)      \
    F(GetShaderSource) F(GetShaderiv) F(GetString) F(GetStringi) F(GetTexLevelParameteriv)     \
    F(IsEnabled) F(IsEnabledi) F(IsProgram)

// From OpenGL 3.2 and GLES 3.0 on.
#define PICTURE_FUNCTIONS(F)                                                                   \
    F(BindFramebuffer) F(BindRenderbuffer) F(BlitFramebuffer) F(BufferData)                    \
    F(CheckFramebufferStatus) F(ClientWaitSync) F(DeleteBuffers) F(DeleteFramebuffers)         \
    F(DeleteRenderbuffers) F(DeleteSync) F(FenceSync) F(FramebufferRenderbuffer)               \
    F(FramebufferTexture2D) F(FramebufferTextureLayer) F(GenBuffers) F(GenFramebuffers)        \
    F(GenRenderbuffers) F(GetFramebufferAttachmentParameteriv) F(MapBufferRange)               \
    F(PixelStorei) F(ReadBuffer) F(ReadPixels) F(RenderbufferStorage)

// In GLES these end in EXT.
#define TIMER_FUNCTIONS(F)                                                                     \
    F(DeleteQueries) F(GenQueries) F(GetQueryObjectui64v) F(GetQueryObjectuiv) F(GetQueryiv)   \
    F(QueryCounter)
// clang-format on

#define AS_GL_POINTER(name) __typeof__(gl##name) *name;

typedef void *GetProcAddress(const char *name);

typedef struct {
    CORE_FUNCTIONS(AS_GL_POINTER)
    PICTURE_FUNCTIONS(AS_GL_POINTER)
    TIMER_FUNCTIONS(AS_GL_POINTER)

    bool is_es;
    int version; // 45 for 4.5
    bool is_software;
    bool is_zink;
    bool runs_on_vulkan; // Zink, or ANGLE with that back end
    int timestamp_bits;  // 0 without timer queries
    bool has_query_buffers;
    bool indexes_targets;   // for blending's switch and the colour mask
    bool indexes_viewports; // and their scissors
} Driver;

// The versions from which a feature is part of desktop GL and of GLES.
typedef struct {
    int desktop;
    int es;
} Since;

enum {
    NEVER = 1000
};

// False if the context cannot even be asked what it is.
bool driver_load(Driver *driver, GetProcAddress *get_proc_address);

// Any function of the core versions, or NULL.
void *driver_function(GetProcAddress *get_proc_address, const char *name);

bool driver_has_extension(const Driver *driver, const char *name);

static inline bool driver_has(const Driver *driver, Since since) {
    return driver->version >= (driver->is_es ? since.es : since.desktop);
}

// Empty if the driver has none.
const char *driver_string(const Driver *driver, GLenum name);
GLint driver_integer(const Driver *driver, GLenum name);

// Of a capability that has several indices, these touch only the first.
bool driver_is_on(const Driver *driver, GLenum capability);
void driver_switch(const Driver *driver, GLenum capability, bool on);

// The name of the default framebuffer's colour buffer, while that framebuffer is drawn into.
GLenum surface_buffer(const Driver *driver);

// A binding point, and the state that says what is bound to it. A list ends with a zero target.
typedef struct {
    GLenum target;
    GLenum binding;
    Since since;
} Target;

// The name of the object at that place. 0 if there is none, or the context has no such target.
GLuint object_at(const Driver *driver, const Target *targets, Place place);
