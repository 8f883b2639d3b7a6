// Frames of a program that draws into buffers of its own, as from GBM, and shows them through KMS
// without ever swapping. The names are exported as lookup.h explains for slot 0.
#include "probe/gl/dlsym.h"
#include "probe/gl/platform.h"

#include <dlfcn.h>
#include <errno.h>

enum {
    ATOMIC_TEST_ONLY = 0x100,

    // An atomic request does not show its CRTCs. No CRTC has this id.
    EVERY_CRTC = INT32_MAX,
};

static atomic_bool has_flipped;

// RTLD_NEXT does not see a library that came in with an RTLD_LOCAL plugin.
static void *find_in_libdrm(const char *name, void *_Atomic *found) {
    if (!*found) {
        *found = plain_dlsym(RTLD_NEXT, name);
    }
    if (!*found) {
        void *library = dlopen("libdrm.so.2", RTLD_LAZY | RTLD_NOLOAD);
        *found = library ? plain_dlsym(library, name) : NULL;
    }
    return *found;
}

// Defines the entry point `name`, which ends a frame on `crtc` if `shows` holds.
#define HOOK(name, crtc, shows, parameters, arguments)                    \
    __attribute__((visibility("default"))) int linked_##name parameters { \
        static void *_Atomic found;                                       \
        __typeof__(linked_##name) *next = find_in_libdrm(#name, &found);  \
        if (!next) {                                                      \
            return -ENOSYS;                                               \
        }                                                                 \
        CallRow call = (shows) ? begin_flip(#name) : (CallRow){0};        \
        int result = next arguments;                                      \
        end_flip(&call, crtc, result == 0);                               \
        return result;                                                    \
    }                                                                     \
    __asm__(".symver linked_" #name ", " #name "@STROBO_GL");

static bool note_flip(void) {
    has_flipped = true;
    return true;
}

// clang-format off
HOOK(drmModePageFlip, crtc, note_flip(),
     (int device, uint32_t crtc, uint32_t buffer, uint32_t flags, void *user),
     (device, crtc, buffer, flags, user))

HOOK(drmModePageFlipTarget, crtc, note_flip(),
     (int device, uint32_t crtc, uint32_t buffer, uint32_t flags, void *user, uint32_t vblank),
     (device, crtc, buffer, flags, user, vblank))

HOOK(drmModeAtomicCommit, EVERY_CRTC, !(flags & ATOMIC_TEST_ONLY) && note_flip(),
     (int device, void *request, uint32_t flags, void *user),
     (device, request, flags, user))

// A program that flips sets a mode again only to change it, or to give the display back.
HOOK(drmModeSetCrtc, crtc, buffer && !has_flipped,
     (int device, uint32_t crtc, uint32_t buffer, uint32_t x, uint32_t y, uint32_t *connectors,
      int connector_count, void *mode),
     (device, crtc, buffer, x, y, connectors, connector_count, mode))
// clang-format on
