// GLES frames that are bound by the CPU or by the GPU. Each scenario prints its figures as JSON.
#include "canvas.h"

#include <GLES3/gl32.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    FRAMES = 40,
    DRAWS = 10000,
    FRAMES_IN_FLIGHT = 2
};

static double now(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static int ascending(const void *left, const void *right) {
    double difference = *(const double *)left - *(const double *)right;
    return (difference > 0) - (difference < 0);
}

static double quantile(double *values, double share) {
    qsort(values, FRAMES, sizeof *values, ascending);
    return values[(int)(share * FRAMES)];
}

static bool is_software(void) {
    return strstr((const char *)glGetString(GL_RENDERER), "llvmpipe");
}

// After a first one, draws of no vertices: llvmpipe takes a microsecond for a real one, which would
// drown the difference, and the probe treats both alike. What tools do once a frame is included.
static void draws(void) {
    Canvas canvas = canvas_open((CanvasOptions){0});
    make_program();

    double times[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) {
        double start = now(CLOCK_THREAD_CPUTIME_ID);
        for (int draw = 0; draw < DRAWS; draw++) {
            glDrawArrays(GL_TRIANGLES, 0, draw == 0 ? 3 : 0);
        }
        canvas_swap(&canvas);
        glFlush();
        times[frame] = (now(CLOCK_THREAD_CPUTIME_ID) - start) / DRAWS;
        glFinish();
    }
    printf("{\"draw_ns\": %.2f}\n", quantile(times, 0.25));
    canvas_close(&canvas);
}

// Four passes that cost 1:2:4:8 times LOOPS, with the CPU a frame ahead of the GPU.
static void bands(void) {
    static const char *const names[] = {"1", "2", "4", "8"};
    Canvas canvas = canvas_open((CanvasOptions){0});
    make_program();
    const char *chosen = getenv("LOOPS");
    int loops = chosen ? (int)strtol(chosen, NULL, 10) : 64;
    GLuint targets[4];
    for (int band = 0; band < 4; band++) {
        targets[band] = make_target(is_software() ? 40 : 512);
    }

    GLsync fences[FRAMES];
    double times[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) {
        double start = now(CLOCK_MONOTONIC);
        for (int band = 0; band < 4; band++) {
            glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, names[band]);
            glBindFramebuffer(GL_FRAMEBUFFER, targets[band]);
            set_loops(loops << band);
            glDrawArrays(GL_TRIANGLES, 0, 3);
            glPopDebugGroup();
        }

        fences[frame] = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
        glFlush();
        canvas_swap(&canvas);
        if (frame >= FRAMES_IN_FLIGHT) {
            glClientWaitSync(fences[frame - FRAMES_IN_FLIGHT], 0, GL_TIMEOUT_IGNORED);
        }
        times[frame] = now(CLOCK_MONOTONIC) - start;
    }

    printf("{\"frame_ns\": %.0f, \"software\": %d, \"pixels\": %u, \"error\": %u}\n",
           quantile(times, 0.5), is_software(), checksum_pixels(), glGetError());
    canvas_close(&canvas);
}

int main(int argc, char **argv) {
    static const Scenario scenarios[] = {{"draws", draws}, {"bands", bands}, {0}};
    return run_scenario(scenarios, argc, argv);
}
