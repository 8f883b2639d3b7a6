// A plugin that links GLES, for a host that does not. It draws three frames of two draws.
#include "canvas.h"

#include <GLES3/gl3.h>
#include <dlfcn.h>

int run(void) {
    Canvas canvas = canvas_open((CanvasOptions){0});
    __typeof__(glDrawArrays) *found = dlsym(RTLD_DEFAULT, "glDrawArrays");
    REQUIRE(found);
    make_program();

    for (int frame = 0; frame < 3; frame++) {
        glDrawArrays(GL_TRIANGLES, 0, 3);
        found(GL_TRIANGLES, 0, 3);
        canvas_swap(&canvas);
    }
    canvas_close(&canvas);
    return 0;
}
