// Four frames in a window through linked GLX. It closes the display with the context current.
#include "glx_window.h"

int main(void) {
    GlxWindow own = glx_window_open((int[]){GLX_RGBA, GLX_DOUBLEBUFFER, None});

    for (int frame = 0; frame < 4; frame++) {
        glClear(GL_COLOR_BUFFER_BIT);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glXSwapBuffers(own.display, own.window);
    }
    GLenum error = glGetError();
    XCloseDisplay(own.display);
    return error != GL_NO_ERROR;
}
