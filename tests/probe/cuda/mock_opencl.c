// Stands in for NVIDIA's OpenCL, which starts the CUDA driver as it is loaded.
#include <dlfcn.h>
#include <stdlib.h>

__attribute__((constructor)) static void start_driver(void) {
    int (*start)(unsigned) = dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuInit");
    if (start(0) != 0) {
        abort();
    }
}
