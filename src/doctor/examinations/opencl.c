#include "doctor/doctor.h"

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <dlfcn.h>
#include <link.h>
#include <stdio.h>

#define CALL(loader, function, ...) ((__typeof__(&function))dlsym(loader, #function))(__VA_ARGS__)

enum {
    MOST_LISTED = 16
};

static const char layers_variable[] = "OPENCL_LAYERS";

// No call tells whether a loader has layers, but one that has them knows their variable's name.
static int mentions_layers(struct dl_phdr_info *library, size_t size, void *loader_name) {
    (void)size;
    for (int index = 0; index < library->dlpi_phnum; index++) {
        const ElfW(Phdr) *part = &library->dlpi_phdr[index];
        if (part->p_type == PT_LOAD && part->p_flags & PF_R &&
            strcmp(library->dlpi_name, loader_name) == 0 &&
            memmem((const void *)(library->dlpi_addr + part->p_vaddr), part->p_filesz,
                   layers_variable, sizeof layers_variable)) {
            return true;
        }
    }
    return false;
}

static void examine_loader(void *loader) {
    struct link_map *library;
    if (dlinfo(loader, RTLD_DI_LINKMAP, &library) == 0) {
        finding("OpenCL", "a loader with layers", dl_iterate_phdr(mentions_layers, library->l_name),
                library->l_name, "Put ocl-icd 2.3 or newer first in LD_LIBRARY_PATH.");
    }
}

static unsigned examine_platform(void *loader, cl_platform_id platform, unsigned number) {
    cl_device_id devices[MOST_LISTED];
    cl_uint count = 0;
    CALL(loader, clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL, MOST_LISTED, devices, &count);

    for (cl_uint index = 0; index < count && index < MOST_LISTED; index++) {
        char subject[32];
        char name[256] = "";
        snprintf(subject, sizeof subject, "OpenCL device %u", number++);
        CALL(loader, clGetDeviceInfo, devices[index], CL_DEVICE_NAME, sizeof name, name, NULL);
        finding(subject, "capture", true, name, NULL);
    }
    return number;
}

static void examine(void) {
    void *loader = dlopen("libOpenCL.so.1", RTLD_NOW);
    if (!loader) {
        finding("OpenCL", "capture", false, "no loader", "Install ocl-icd-libopencl1.");
        return;
    }
    examine_loader(loader);

    cl_platform_id platforms[MOST_LISTED];
    cl_uint count = 0;
    unsigned devices = 0;
    CALL(loader, clGetPlatformIDs, MOST_LISTED, platforms, &count);
    for (cl_uint index = 0; index < count && index < MOST_LISTED; index++) {
        devices = examine_platform(loader, platforms[index], devices);
    }

    if (devices == 0) {
        finding("OpenCL", "capture", false, "no device",
                "Install your GPU's OpenCL driver, or pocl-opencl-icd.");
    }
}

const Examination opencl_examination = {"OpenCL", examine};
