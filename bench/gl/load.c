// GLES frames that are bound by the CPU or by the GPU. Each scenario prints its figures as JSON.
#include "canvas.h"
#include "times.h"

#include <GLES3/gl32.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FRAMES = 40,
    DRAWS = 10000,
    FRAMES_IN_FLIGHT = 2
};

static bool is_software(void) {
    return strstr((const char *)glGetString(GL_RENDERER), "llvmpipe");
}

// After a first one, draws of no vertices: llvmpipe takes a microsecond for a real one, which would
// drown the difference, and the probe treats both alike. What tools do once a frame is included.
static void draws(void) {
    Canvas canvas = canvas_open((CanvasOptions){0});
    make_program();

    int64_t times[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) {
        int64_t start = clock_read(CLOCK_THREAD_CPUTIME_ID);
        for (int draw = 0; draw < DRAWS; draw++) {
            glDrawArrays(GL_TRIANGLES, 0, draw == 0 ? 3 : 0);
        }
        canvas_swap(&canvas);
        glFlush();
        times[frame] = clock_read(CLOCK_THREAD_CPUTIME_ID) - start;
        glFinish();
    }
    printf("{\"draw_ns\": %.2f}\n", time_at_share(times, FRAMES, 0.25) / DRAWS);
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
    int64_t times[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) {
        int64_t start = clock_now();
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
        times[frame] = clock_now() - start;
    }

    printf("{\"frame_ns\": %.0f, \"software\": %d, \"pixels\": %u, \"error\": %u}\n",
           median_time(times, FRAMES), is_software(), checksum_pixels(), glGetError());
    canvas_close(&canvas);
}

int main(int argc, char **argv) {
    static const Scenario scenarios[] = {{"draws", draws}, {"bands", bands}, {0}};
    return run_scenario(scenarios, argc, argv);
}
