// Opens its sibling by bare name, and finds itself in a scope that only it can see.
#include <dlfcn.h>

int run(void) {
    void *sibling = dlopen("libgl-sibling.so", RTLD_NOW);
    int (*answer)(void) = sibling ? dlsym(sibling, "answer") : 0;
    return answer && dlsym(RTLD_DEFAULT, "run") ? answer() : -1;
}
