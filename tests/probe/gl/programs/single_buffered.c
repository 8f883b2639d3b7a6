// Paints a window that has no back buffer blue, and prints a pixel of it three times.
#include "glx_window.h"

#include <stdio.h>

int main(void) {
    glx_window_open((int[]){GLX_RGBA, GLX_RED_SIZE, 8, None});

    glColor3f(0, 0, 1);
    glRectf(-1, -1, 1, 1);

    for (int reading = 0; reading < 3; reading++) {
        GLubyte colour[4] = {0};
        glReadPixels(8, 8, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, colour);
        printf("%d %d %d\n", colour[0], colour[1], colour[2]);
    }
    return 0;
}
