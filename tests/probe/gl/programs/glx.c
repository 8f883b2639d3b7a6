// Four frames in a window through linked GLX. It closes the display with the context current.
#include <GL/glx.h>

int main(void) {
    Display *display = XOpenDisplay(NULL);
    int wanted[] = {GLX_RGBA, GLX_DOUBLEBUFFER, None};
    XVisualInfo *visual = display ? glXChooseVisual(display, 0, wanted) : NULL;
    if (!visual) {
        return 1;
    }

    Window root = DefaultRootWindow(display);
    XSetWindowAttributes attributes = {
        .colormap = XCreateColormap(display, root, visual->visual, AllocNone)};
    Window window = XCreateWindow(display, root, 0, 0, 64, 64, 0, visual->depth, InputOutput,
                                  visual->visual, CWColormap, &attributes);
    XMapWindow(display, window);
    glXMakeCurrent(display, window, glXCreateContext(display, visual, NULL, True));

    for (int frame = 0; frame < 4; frame++) {
        glClear(GL_COLOR_BUFFER_BIT);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glXSwapBuffers(display, window);
    }
    GLenum error = glGetError();
    XCloseDisplay(display);
    return error != GL_NO_ERROR;
}
