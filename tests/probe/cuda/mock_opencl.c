// Stands in for NVIDIA's OpenCL, which loads libcuda and calls the injection as if it were that.
#include <dlfcn.h>
#include <stdlib.h>

__attribute__((constructor)) static void start_driver(void) {
    void *tool = dlopen(getenv("CUDA_INJECTION64_PATH"), RTLD_NOW);
    int (*inject)(void) = dlsym(tool, "InitializeInjection");
    if (!dlopen("libcuda.so.1", RTLD_NOW) || !inject()) {
        abort();
    }
}
