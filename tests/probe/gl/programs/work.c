// Frames of known content, in GLES.
#include "canvas.h"

#include <GLES3/gl32.h>
#include <stdio.h>

static void push(const char *name) {
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, name);
}

static void draw(void) {
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void draw_offscreen(GLuint target, GLuint program) {
    push("offscreen");
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    glViewport(0, 0, 128, 128);
    glClear(GL_COLOR_BUFFER_BIT);
    glUseProgram(program);
    draw();
    glBufferSubData(GL_ARRAY_BUFFER, 0, 16, (char[16]){0});
    glEnable(GL_BLEND);
    glUseProgram(program);
    glDrawArraysInstanced(GL_TRIANGLES, 0, 3, 2);
    glDisable(GL_BLEND);
    glPopDebugGroup();
}

// Five frames, each with every kind of work.
static void everything(void) {
    Canvas canvas = canvas_open((CanvasOptions){0});
    GLuint compute = make_compute_program();
    GLuint program = make_program();
    GLuint target = make_target(128);
    glObjectLabel(GL_PROGRAM, program, 5, "wavesXXX");

    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, 1024, NULL, GL_DYNAMIC_DRAW);

    for (int frame = 0; frame < 5; frame++) {
        glBufferSubData(GL_ARRAY_BUFFER, 0, 1024, (char[1024]){0});
        draw_offscreen(target, program);

        glUseProgram(compute);
        glDispatchCompute(2, 3, 4);
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_UNIFORM_BARRIER_BIT);

        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
        glBlitFramebuffer(0, 0, 128, 128, 0, 0, 64, 64, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glViewport(0, 0, 8, 8);
        glUseProgram(program);
        draw();
        printf("%08x\n", checksum_pixels());
        canvas_swap(&canvas);
    }
    REQUIRE(glGetError() == GL_NO_ERROR);
    canvas_close(&canvas);
}

// Four groups that cost 1:2:4:8, in one pass or each in its own.
static void bands(bool in_one_pass) {
    static const char *const names[] = {"1", "2", "4", "8"};
    Canvas canvas = canvas_open((CanvasOptions){0});
    make_program();
    make_target(40);

    for (int frame = 0; frame < 100; frame++) {
        if (in_one_pass) {
            glClear(GL_COLOR_BUFFER_BIT);
        }
        for (int band = 0; band < 4; band++) {
            push(names[band]);
            set_loops(64 << band);
            draw();
            glPopDebugGroup();
        }
        glFinish();
        canvas_swap(&canvas);
    }
    canvas_close(&canvas);
}

static void bands_as_passes(void) {
    bands(false);
}

static void bands_as_draws(void) {
    bands(true);
}

// Three frames by their label, each with two swaps.
static void frame_labels(void) {
    Canvas canvas = canvas_open((CanvasOptions){0});
    make_program();
    for (int frame = 0; frame < 3; frame++) {
        push("frame");
        push("\"both\"\n<halves>");
        for (int half = 0; half < 2; half++) {
            draw();
            canvas_swap(&canvas);
        }
        glPopDebugGroup();
        glPopDebugGroup();
    }
}

// A group around each of a thousand draws, and neither a flush nor a tidy end.
static void many_groups(void) {
    canvas_open((CanvasOptions){0});
    make_program();
    glViewport(0, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    for (int index = 0; index < 1000; index++) {
        push("object");
        draw();
        glPopDebugGroup();
    }
}

static void stalls(void) {
    Canvas canvas = canvas_open((CanvasOptions){0});
    make_program();
    set_loops(2000);

    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
    glBufferData(GL_PIXEL_PACK_BUFFER, 4, NULL, GL_STREAM_READ);
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, NULL);

    draw();
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glClientWaitSync(fence, 0, 0);
    glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, GL_TIMEOUT_IGNORED);
    draw();
    glFinish();
    canvas_close(&canvas);
}

// Wrong calls of the kinds after which the probe asks the driver something.
static void make_mistakes(void) {
    glBufferData(GL_TEXTURE_2D, 16, NULL, GL_STATIC_DRAW);
    glBufferData(GL_UNIFORM_BUFFER, 16, NULL, GL_STATIC_DRAW);
    glTexImage2D(GL_ARRAY_BUFFER, 0, GL_RGBA, 4, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 4, 4);
    glLinkProgram(12345);
    glPopDebugGroup();
    glDrawArrays(GL_TRIANGLES, 0, -1);
}

static void errors(void) {
    Canvas canvas = canvas_open((CanvasOptions){.debug = true});
    make_program();

    for (int frame = 0; frame < 6; frame++) {
        draw();
        if (frame == 2) {
            glEnable(GL_TRIANGLE_FAN);
        } else if (frame == 4) {
            make_mistakes();
        }
        canvas_swap(&canvas);
        printf("frame %d: %#x\n", frame, glGetError());
    }
    canvas_close(&canvas);
}

int main(int argc, char **argv) {
    static const Scenario scenarios[] = {
        {"everything", everything},
        {"bands-as-passes", bands_as_passes},
        {"bands-as-draws", bands_as_draws},
        {"frame-labels", frame_labels},
        {"many-groups", many_groups},
        {"stalls", stalls},
        {"errors", errors},
        {0},
    };
    return run_scenario(scenarios, argc, argv);
}
