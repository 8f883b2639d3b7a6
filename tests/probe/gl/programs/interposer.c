// Another tool's preloaded library. Were RTLD_NEXT taken as the probe's, it would find itself.
#include <EGL/egl.h>
#include <dlfcn.h>
#include <stdio.h>
#include <unistd.h>

pid_t getppid(void) {
    pid_t (*next)(void) = dlsym(RTLD_NEXT, "getppid");
    puts(next == getppid ? "found itself" : "getppid");
    return next == getppid ? 0 : next();
}

EGLBoolean eglSwapBuffers(EGLDisplay display, EGLSurface surface) {
    __typeof__(eglSwapBuffers) *next = dlsym(RTLD_NEXT, "eglSwapBuffers");
    puts("swap");
    return next(display, surface);
}
