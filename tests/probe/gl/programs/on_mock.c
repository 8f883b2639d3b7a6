// on_mock FRAMES: a draw every 10 ms. Prints how often it saw that the GPU's clock had jumped.
#include <EGL/egl.h>
#include <GLES3/gl3.h>

#include <GLES2/gl2ext.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(int argc, char **argv) {
    static char display, surface, context;
    int frames = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 0;
    int jumps = 0;
    eglMakeCurrent(&display, &surface, &surface, &context);

    for (int frame = 0; frame < frames; frame++) {
        glDrawArrays(GL_TRIANGLES, 0, 3);
        eglSwapBuffers(&display, &surface);
        usleep(10000);

        GLint disjoint = 0;
        if (frame % 10 == 9) {
            glGetIntegerv(GL_GPU_DISJOINT_EXT, &disjoint);
        }
        jumps += disjoint;
    }
    printf("%d\n", jumps);
    return 0;
}
