// Habits of other people's programs that a probe can easily upset.
#include "canvas.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    ROUNDS = 40
};

static void wait_for_fence(void) {
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, GL_TIMEOUT_IGNORED);
    glDeleteSync(fence);
}

// Prints how often a copy behind a slow draw had reached a mapped buffer when the wait returned.
static void copy_and_wait(void (*wait)(void)) {
    canvas_open((CanvasOptions){.desktop = true});
    make_program();
    set_loops(200);

    GLuint buffers[2];
    GLbitfield access = GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    int rounds[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        rounds[round] = round + 1;
    }
    glCreateBuffers(2, buffers);
    glNamedBufferStorage(buffers[0], sizeof rounds, rounds, 0);
    glNamedBufferStorage(buffers[1], sizeof(int), NULL, access);
    const volatile int *copy = glMapNamedBufferRange(buffers[1], 0, sizeof(int), access);

    int arrived = 0;
    for (int round = 0; round < ROUNDS; round++) {
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glCopyNamedBufferSubData(buffers[0], buffers[1], round * (GLintptr)sizeof(int), 0,
                                 sizeof(int));
        wait();
        arrived += *copy == rounds[round];
    }
    printf("%d of %d\n", arrived, ROUNDS);
}

static void waits_for_fences(void) {
    copy_and_wait(wait_for_fence);
}

static void waits_by_finishing(void) {
    copy_and_wait(glFinish);
}

static void reads_back_often(void) {
    canvas_open((CanvasOptions){.desktop = true});
    make_program();
    for (int round = 0; round < 50 * ROUNDS; round++) {
        GLuint pixel;
        glClear(GL_COLOR_BUFFER_BIT);
        glDrawArrays(GL_POINTS, 0, 1);
        glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
    }
}

// Prints how many points a draw made that depends on an earlier one's being visible.
static void draws_on_condition(void) {
    canvas_open((CanvasOptions){.desktop = true});
    make_program();
    GLuint queries[2];
    glGenQueries(2, queries);
    glBeginQuery(GL_ANY_SAMPLES_PASSED, queries[0]);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEndQuery(GL_ANY_SAMPLES_PASSED);

    glBeginConditionalRender(queries[0], GL_QUERY_WAIT);
    glBeginQuery(GL_PRIMITIVES_GENERATED, queries[1]);
    glDrawArrays(GL_POINTS, 0, 3);
    glEndQuery(GL_PRIMITIVES_GENERATED);
    glEndConditionalRender();

    GLuint points = 0;
    glGetQueryObjectuiv(queries[1], GL_QUERY_RESULT, &points);
    printf("%u points\n", points);
}

static void leave_at_once(void) {
    _exit(0);
}

// The handler stands for the statics of a driver's compiler, which are made at its first use and
// so destroyed early. Once it has run, the driver is of no more use.
static void exits_without_flushing(void) {
    canvas_open((CanvasOptions){.desktop = true});
    make_program();
    glDrawArrays(GL_TRIANGLES, 0, 3);
    REQUIRE(atexit(leave_at_once) == 0);
}

int main(int argc, char **argv) {
    static const Scenario scenarios[] = {
        {"waits-for-fences", waits_for_fences},
        {"waits-by-finishing", waits_by_finishing},
        {"reads-back-often", reads_back_often},
        {"draws-on-condition", draws_on_condition},
        {"exits-without-flushing", exits_without_flushing},
        {0},
    };
    return run_scenario(scenarios, argc, argv);
}
