// Shows frames of two draws through the real libdrm. Its ioctl() stands in for a display's driver.
#include "canvas.h"

#include <GLES3/gl32.h>
#include <errno.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <xf86drmMode.h>

enum {
    DEVICE = 1000,
    CRTC = 31,
    OTHER_CRTC = 32,
    PLANE = 33,
    BUFFER_PROPERTY = 17,
    BUFFER = 40,
    BUSY_BUFFER = 41,
    FRAMES = 6,
};

int ioctl(int descriptor, unsigned long request, void *argument);

__attribute__((visibility("default"))) int ioctl(int descriptor, unsigned long request,
                                                 void *argument) {
    if (descriptor != DEVICE) {
        return (int)syscall(SYS_ioctl, descriptor, request, argument);
    }

    const struct drm_mode_crtc_page_flip *flip = argument;
    if (request == DRM_IOCTL_MODE_PAGE_FLIP && flip->fb_id == BUSY_BUFFER) {
        errno = EBUSY;
        return -1;
    }
    puts("ioctl");
    return 0;
}

static Canvas open_target(void) {
    Canvas canvas = canvas_open((CanvasOptions){0});
    make_program();
    make_target(CANVAS_SIDE);
    return canvas;
}

static void draw(void) {
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void set_crtc(uint32_t buffer) {
    REQUIRE(drmModeSetCrtc(DEVICE, CRTC, buffer, 0, 0, NULL, 0, NULL) == 0);
}

static void flip(uint32_t crtc) {
    REQUIRE(drmModePageFlip(DEVICE, crtc, BUFFER, DRM_MODE_PAGE_FLIP_EVENT, NULL) == 0);
}

// The first frame comes with the mode, and the console's buffer comes back at the end.
static void page_flips(void) {
    Canvas canvas = open_target();
    draw();
    set_crtc(BUFFER);
    for (int frame = 1; frame < FRAMES; frame++) {
        draw();
        REQUIRE(drmModePageFlip(DEVICE, CRTC, BUSY_BUFFER, 0, NULL) == -EBUSY && errno == EBUSY);
        flip(CRTC);
    }
    set_crtc(BUFFER);
    canvas_close(&canvas);
}

static void mode_sets(void) {
    Canvas canvas = open_target();
    for (int frame = 0; frame < FRAMES; frame++) {
        draw();
        set_crtc(BUFFER);
    }
    set_crtc(0);
    canvas_close(&canvas);
}

static void atomic_commits(void) {
    Canvas canvas = open_target();
    drmModeAtomicReq *request = drmModeAtomicAlloc();
    drmModeAtomicAddProperty(request, PLANE, BUFFER_PROPERTY, BUFFER);
    for (int frame = 0; frame < FRAMES; frame++) {
        draw();
        REQUIRE(drmModeAtomicCommit(DEVICE, request, DRM_MODE_ATOMIC_TEST_ONLY, NULL) == 0);
        REQUIRE(drmModeAtomicCommit(DEVICE, request, DRM_MODE_ATOMIC_NONBLOCK, NULL) == 0);
    }
    drmModeAtomicFree(request);
    canvas_close(&canvas);
}

// As with a GBM surface.
static void swaps_and_flips(void) {
    Canvas canvas = open_target();
    for (int frame = 0; frame < FRAMES; frame++) {
        draw();
        canvas_swap(&canvas);
        flip(CRTC);
    }
    canvas_close(&canvas);
}

static void two_displays(void) {
    Canvas canvas = open_target();
    for (int frame = 0; frame < FRAMES; frame++) {
        draw();
        flip(CRTC);
        flip(OTHER_CRTC);
    }
    canvas_close(&canvas);
}

int main(int argc, char **argv) {
    static const Scenario scenarios[] = {
        {"page-flips", page_flips},         {"mode-sets", mode_sets},
        {"atomic-commits", atomic_commits}, {"swaps-and-flips", swaps_and_flips},
        {"two-displays", two_displays},     {0},
    };
    return run_scenario(scenarios, argc, argv);
}
