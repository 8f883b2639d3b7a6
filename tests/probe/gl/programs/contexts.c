// Several contexts, threads and processes, in GLES.
#include "canvas.h"

#include <GLES3/gl32.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void draw_frames(const Canvas *canvas, int frames, int draws) {
    for (int frame = 0; frame < frames; frame++) {
        for (int draw = 0; draw < draws; draw++) {
            glDrawArrays(GL_TRIANGLES, 0, 3);
        }
        canvas_swap(canvas);
    }
}

// The second context shares nothing with the first, so its names start over.
static void one_after_another(void) {
    for (int round = 1; round <= 2; round++) {
        Canvas canvas = canvas_open((CanvasOptions){0});
        make_program();
        make_target(CANVAS_SIDE);

        GLuint query;
        GLuint passed = 0;
        glGenQueries(1, &query);
        glBeginQuery(GL_ANY_SAMPLES_PASSED, query);
        draw_frames(&canvas, 3, round);
        glEndQuery(GL_ANY_SAMPLES_PASSED);
        glGetQueryObjectuiv(query, GL_QUERY_RESULT, &passed);

        printf("%u %08x %#x\n", passed, checksum_pixels(), glGetError());
        canvas_close(&canvas);
    }
}

static void only_looks(void) {
    Canvas canvas = canvas_open((CanvasOptions){0});
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    glFinish();
    REQUIRE(largest > 0);
    canvas_close(&canvas);
}

static void by_turns(void) {
    Canvas canvases[2];
    for (int index = 0; index < 2; index++) {
        canvases[index] = canvas_open((CanvasOptions){0});
        make_program();
    }
    for (int turn = 0; turn < 20; turn++) {
        canvas_bind(&canvases[turn % 2]);
        draw_frames(&canvases[turn % 2], 1, 1 + turn % 2);
        glFinish();
    }
    eglTerminate(canvases[0].display);
}

static void *draw_on_thread(void *shared) {
    Canvas canvas = canvas_open((CanvasOptions){.shared = shared});
    GLuint program = make_program();
    for (int frame = 0; frame < 25; frame++) {
        GLuint buffer;
        glGenBuffers(1, &buffer);
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        glBufferData(GL_ARRAY_BUFFER, 256, NULL, GL_STATIC_DRAW);
        draw_frames(&canvas, 1, 3);
        glDeleteBuffers(1, &buffer);
    }
    glDeleteProgram(program);
    canvas_close(&canvas);
    return NULL;
}

static void threads(void) {
    Canvas canvas = canvas_open((CanvasOptions){0});
    pthread_t workers[4];
    for (int index = 0; index < 4; index++) {
        REQUIRE(pthread_create(&workers[index], NULL, draw_on_thread, canvas.context) == 0);
    }
    for (int index = 0; index < 4; index++) {
        pthread_join(workers[index], NULL);
    }
    canvas_close(&canvas);
}

static void child(void) {
    Canvas canvas = canvas_open((CanvasOptions){0});
    make_program();
    draw_frames(&canvas, 2, 7);
}

// Handlers run newest first: the probe's, then this, and never the driver's, whose threads a child
// does not have.
static void stop_before_the_driver(void) {
    if (getenv("CANVAS_FORKED")) {
        _exit(0);
    }
}

static void wait_for(pid_t process) {
    int status = -1;
    REQUIRE(waitpid(process, &status, 0) == process && status == 0);
}

// Both forks come in the middle of a frame.
static void forks(void) {
    Canvas first = canvas_open((CanvasOptions){0});
    atexit(stop_before_the_driver);
    Canvas canvas = canvas_open((CanvasOptions){.shared = first.context});
    make_program();
    draw_frames(&canvas, 3, 1);
    glDrawArrays(GL_TRIANGLES, 0, 3);

    pid_t leaver = fork();
    if (leaver == 0) {
        setenv("CANVAS_FORKED", "1", true);
        exit(0);
    }
    pid_t successor = fork();
    if (successor == 0) {
        execl("/proc/self/exe", "second", "child", NULL);
        _exit(1);
    }
    wait_for(leaver);
    wait_for(successor);
    draw_frames(&canvas, 3, 1);
}

int main(int argc, char **argv) {
    static const Scenario scenarios[] = {
        {"one-after-another", one_after_another},
        {"only-looks", only_looks},
        {"by-turns", by_turns},
        {"threads", threads},
        {"forks", forks},
        {"child", child},
        {0},
    };
    return run_scenario(scenarios, argc, argv);
}
