#include "cupti/loader.h"

#include "base/memory.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Cupti cupti;

typedef struct {
    const char *name;
    char path[PATH_MAX];
} Sought;

static int match_library(struct dl_phdr_info *library, size_t size, void *context) {
    (void)size;
    Sought *sought = context;
    const char *slash = strrchr(library->dlpi_name, '/');
    return slash && strncmp(slash + 1, sought->name, strlen(sought->name)) == 0 &&
           snprintf(sought->path, sizeof sought->path, "%s", library->dlpi_name) > 0;
}

// A CUPTI that is newer than the driver refuses to work, so the driver's own series comes first.
static void *open_in(const char *root, const char *folder) {
    int driver_version = 0;
    cupti.cuDriverGetVersion(&driver_version);

    void *library = NULL;
    for (int series = driver_version / 1000; root && !library && series >= 12; series--) {
        char path[PATH_MAX + 64];
        snprintf(path, sizeof path, "%s%slibcupti.so.%d", root, folder, series);
        library = dlopen(path, RTLD_NOW);
    }
    return library;
}

// Toolkits, conda and NVIDIA's Python packages each have a place for it near the runtime.
static void *open_near_runtime(void) {
    Sought runtime = {.name = "libcudart.so"};
    if (!dl_iterate_phdr(match_library, &runtime)) {
        return NULL;
    }
    *strrchr(runtime.path, '/') = '\0';

    static const char *const folders[] = {"/", "/../../cuda_cupti/lib/", "/../extras/CUPTI/lib64/"};
    void *library = NULL;
    for (size_t index = 0; !library && index < COUNT_OF(folders); index++) {
        library = open_in(runtime.path, folders[index]);
    }
    return library;
}

static void *open_in_toolkit(void) {
    const char *roots[] = {getenv("CUDA_HOME"), getenv("CUDA_PATH"), "/usr/local/cuda",
                           "/opt/cuda"};
    void *library = NULL;
    for (size_t index = 0; !library && index < COUNT_OF(roots); index++) {
        library = open_in(roots[index], "/extras/CUPTI/lib64/");
        library = library ? library : open_in(roots[index], "/lib64/");
    }
    return library;
}

static void *open_cupti(void) {
    Sought loaded = {.name = "libcupti.so"};
    if (dl_iterate_phdr(match_library, &loaded)) {
        return dlopen(loaded.path, RTLD_NOW);
    }

    void *library = open_near_runtime();
    library = library ? library : open_in("", "");
    return library ? library : open_in_toolkit();
}

#define LOOK_UP(name, parameters) complete &= (cupti.name = dlsym(library, #name)) != NULL;

static bool load_driver(void) {
    void *library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_NOLOAD);
    bool complete = true;
    if (library) {
        DRIVER_FUNCTIONS(LOOK_UP)
    }
    return library && complete;
}

static bool load_functions(void *library) {
    bool complete = true;
    CUPTI_FUNCTIONS(LOOK_UP)
    return complete;
}

static bool load_sampling(void *library) {
    bool complete = cupti.version >= FIRST_SAMPLING_CUPTI;
    SAMPLING_FUNCTIONS(LOOK_UP)
    return complete;
}

bool cupti_load(Error *error) {
    if (sizeof(void *) != sizeof(uint64_t) || !load_driver()) {
        return fail(error, "the process has no 64-bit libcuda.so.1.");
    }

    void *library = open_cupti();
    if (!library) {
        error_set_cause(error, "no libcupti for this driver was found.");
        return suggest(error, "Install CUPTI, and put its folder in LD_LIBRARY_PATH.");
    }

    if (!load_functions(library) || cupti.cuptiGetVersion(&cupti.version) != 0 ||
        !is_known_cupti(cupti.version)) {
        error_set_cause(error, "CUPTI's interface version, %u, is not one that Strobo knows.",
                        cupti.version);
        return suggest(error, "Use the CUPTI of CUDA 12.1 to 13.2.");
    }

    cupti.can_sample = load_sampling(library);
    Dl_info file;
    cupti.path = dladdr((void *)cupti.cuptiGetVersion, &file) ? file.dli_fname : "libcupti";
    return true;
}
