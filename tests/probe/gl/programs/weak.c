// Prints whether a weak reference to a GL function is bound.
#include <stdio.h>

__attribute__((weak)) void glFinish(void);

int main(void) {
    puts(glFinish ? "bound" : "null");
    return 0;
}
