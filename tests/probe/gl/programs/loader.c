// A program that links no GL.
//   loader run LIBRARY   opens it with RTLD_LOCAL, and prints what its run() returns
//   loader find NAME...  prints what dlsym() and dlerror() say of each
//   loader overflow      writes past the end of an allocation
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void find(void *handle, const char *name) {
    void *symbol = dlsym(handle, name);
    const char *error = dlerror();
    printf("%s: %s, %s\n", name, symbol ? "found" : "absent", error ? error : "no error");
}

int main(int argc, char **argv) {
    if (argc == 3 && strcmp(argv[1], "run") == 0) {
        void *library = dlopen(argv[2], RTLD_NOW | RTLD_LOCAL);
        int (*run)(void) = library ? dlsym(library, "run") : NULL;
        printf("%d\n", run ? run() : -2);
    } else if (argc == 2 && strcmp(argv[1], "overflow") == 0) {
        volatile char *bytes = malloc(strlen(argv[0]));
        bytes[strlen(argv[0])] = 0;
        free((char *)bytes);
    } else {
        for (int index = 2; index < argc; index++) {
            find(RTLD_DEFAULT, argv[index]);
            find(RTLD_NEXT, argv[index]);
            find(dlopen(NULL, RTLD_NOW), argv[index]);
        }
    }
    return getppid() == 0;
}
