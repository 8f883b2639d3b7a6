// hud-load-gl RATE: swaps a white pbuffer.
#include "canvas.h"
#include "pacing.h"

#include <GL/gl.h>
#include <stdlib.h>

static Canvas canvas;

// A pbuffer's swap need not flush.
static void frame(void) {
    glClear(GL_COLOR_BUFFER_BIT);
    canvas_swap(&canvas);
    glFlush();
}

int main(int count, char **words) {
    canvas =
        canvas_open((CanvasOptions){.desktop = true, .width = LOAD_WIDTH, .height = LOAD_HEIGHT});
    glClearColor(1, 1, 1, 1);
    FrameCost cost = pace_frames(frame, atoi(words[count - 1]));

    static uint32_t pixels[LOAD_WIDTH * LOAD_HEIGHT];
    glReadPixels(0, 0, LOAD_WIDTH, LOAD_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    print_cost(cost, pixels);
    return 0;
}
