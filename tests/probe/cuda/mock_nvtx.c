#include "probe/cuda/mock.h"

#include <dlfcn.h>
#include <stdlib.h>

enum {
    MODULE_COUNT = MODULE_DOMAINS + 1,
    FUNCTION_COUNT = 16
};

static NvtxFunction functions[MODULE_COUNT][FUNCTION_COUNT];

static int get_table(uint32_t module, NvtxFunction ***table, unsigned *count) {
    static NvtxFunction *tables[MODULE_COUNT][FUNCTION_COUNT];
    for (int index = 1; index < FUNCTION_COUNT; index++) {
        tables[module][index] = &functions[module][index];
    }

    *table = tables[module];
    *count = FUNCTION_COUNT;
    return 1;
}

static const void *get_exports(uint32_t which) {
    static const NvtxModules modules = {sizeof modules, get_table};
    return which == EXPORT_MODULES ? &modules : NULL;
}

NvtxFunction mock_nvtx(uint32_t module, uint32_t function) {
    static void *tool;
    const char *path = getenv("NVTX_INJECTION64_PATH");
    if (!tool && path && (tool = dlopen(path, RTLD_NOW))) {
        ((int (*)(NvtxExports *))dlsym(tool, "InitializeInjectionNvtx2"))(get_exports);
    }
    return functions[module][function];
}
