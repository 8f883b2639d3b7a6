#include "probe/cuda/modules.h"

#include "base/hash.h"
#include "cupti/loader.h"
#include "probe/core/handles.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"
#include "probe/cuda/cubin.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LEAST_REGISTERS = 16, // CUPTI reports no fewer for a kernel
    LARGEST_SOURCE = 16 << 20,
};

// Constant once made.
typedef struct {
    Cubin cubin;
    uint64_t hash;
    bool has_lines;
    CubinFunction *functions;
} Module;

// A module is known by CUPTI's checksum of it.
static HandleMap modules;
static HandleMap functions;      // CubinFunction, by name and module
static HandleMap kernel_modules; // Module, by name and registers, and the latest by name alone
static HandleMap places;         // PcSampleRow, by function and offset
static HandleMap sources_sent;

static uint64_t key_of(const char *name, uint64_t number) {
    return hash_add(number, name, strlen(name));
}

static void index_functions(Module *module, uint64_t checksum) {
    size_t count;
    module->functions = cubin_functions(module->cubin, &count);

    for (size_t index = 0; index < count; index++) {
        const CubinFunction *function = &module->functions[index];
        uint32_t registers =
            function->registers > LEAST_REGISTERS ? function->registers : LEAST_REGISTERS;
        handles_put_object(&functions, key_of(function->name, checksum), function);
        handles_put_object(&kernel_modules, key_of(function->name, registers), module);
        handles_put_object(&kernel_modules, key_of(function->name, 0), module);
    }
}

void cuda_module_add(const LoadedModule *loaded) {
    ChecksumParameters sum = {sizeof sum, loaded->size, loaded->cubin, 0};
    if (cupti.cuptiGetCubinCrc(&sum) != 0 || handles_get(&modules, sum.checksum)) {
        return;
    }

    char *copy = malloc(loaded->size);
    Module made = {.cubin = {copy, loaded->size}, .hash = hash_bytes(loaded->cubin, loaded->size)};
    if (copy) {
        memcpy(copy, loaded->cubin, loaded->size);
        made.has_lines = cubin_has_lines(made.cubin);
    }

    Module *module = copy ? handles_put_copy(&modules, sum.checksum, &made, sizeof made) : NULL;
    if (module) {
        index_functions(module, sum.checksum);
    } else {
        free(copy);
    }
}

void cuda_module_publish(Id pipeline, const char *name, uint32_t registers) {
    const Module *module = handles_get_object(&kernel_modules, key_of(name, registers));
    module = module ? module : handles_get_object(&kernel_modules, key_of(name, 0));
    if (module) {
        intern_blob(module->hash, module->cubin.bytes, module->cubin.size);
    }
    publish(&(ShaderRow){.pipeline = pipeline,
                         .stage = intern_text("compute"),
                         .entry = intern_text(name),
                         .hash = module ? module->hash : 0});
}

// The hash of the file's text; 0 if it is not on this machine.
static uint64_t intern_file(const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
        return 0;
    }

    struct stat status;
    bool is_plain =
        fstat(file, &status) == 0 && S_ISREG(status.st_mode) && status.st_size <= LARGEST_SOURCE;
    char *text = is_plain ? malloc((size_t)status.st_size + 1) : NULL;
    ssize_t size = text ? read(file, text, (size_t)status.st_size) : 0;
    uint64_t hash = size > 0 ? hash_bytes(text, (size_t)size) : 0;
    if (hash) {
        intern_blob(hash, text, (size_t)size);
    }
    free(text);
    close(file);
    return hash;
}

static Text publish_source(const Module *module, const char *folder, const char *file) {
    char path[PATH_MAX];
    bool is_inside = folder && *folder && *file != '/';
    snprintf(path, sizeof path, "%s%s%s", is_inside ? folder : "", is_inside ? "/" : "", file);

    Text name = intern_text(path);
    if (!handles_get(&sources_sent, key_of(path, module->hash))) {
        handles_put(&sources_sent, key_of(path, module->hash), true);
        publish(&(SourceFileRow){.shader = module->hash, .name = name, .text = intern_file(path)});
    }
    return name;
}

static void add_line(PcSampleRow *row, const Module *module, const SampledPlace *place) {
    SourceParameters source = {
        .size = sizeof source,
        .cubin = module->cubin.bytes,
        .cubin_size = module->cubin.size,
        .function = place->function,
        .offset = place->offset,
    };
    if (cupti.cuptiGetSassToSourceCorrelation(&source) == 0 && source.file) {
        row->file = publish_source(module, source.folder, source.file);
        row->line = source.line;
    }
    free(source.file);
    free(source.folder);
}

// CUPTI reads the whole line table for each place, so its answers are kept.
PcSampleRow cuda_module_locate(const SampledPlace *place) {
    uint64_t function_key = key_of(place->function, place->module);
    uint64_t place_key = hash_add_number(function_key, place->offset);
    const PcSampleRow *known = handles_get_object(&places, place_key);
    if (known) {
        return *known;
    }

    const Module *module = handles_get_object(&modules, place->module);
    const CubinFunction *function = handles_get_object(&functions, function_key);
    PcSampleRow row = {
        .shader = module && function ? module->hash : 0,
        .entry = intern_text(function ? function->entry : place->function),
        .offset = (int64_t)(place->offset + (function ? function->offset : 0)),
    };
    if (module && module->has_lines) {
        add_line(&row, module, place);
    }
    handles_put_copy(&places, place_key, &row, sizeof row);
    return row;
}
