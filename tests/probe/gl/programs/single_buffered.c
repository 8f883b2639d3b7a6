// Paints a window that has no back buffer blue, and prints a pixel of it three times.
#include <GL/glx.h>
#include <stdio.h>

int main(void) {
    Display *display = XOpenDisplay(NULL);
    int wanted[] = {GLX_RGBA, GLX_RED_SIZE, 8, None};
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

    glColor3f(0, 0, 1);
    glRectf(-1, -1, 1, 1);

    for (int reading = 0; reading < 3; reading++) {
        GLubyte colour[4] = {0};
        glReadPixels(8, 8, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, colour);
        printf("%d %d %d\n", colour[0], colour[1], colour[2]);
    }
    return 0;
}
