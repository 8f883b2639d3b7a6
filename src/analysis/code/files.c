#include "analysis/code/files.h"

#include "base/file_name.h"
#include "base/parse.h"

#include <string.h>

// Offline compilers tell a stage by its file's ending.
static const char *ending_of(const ShaderCode *code) {
    static const char *const endings[][2] = {
        {"vertex", "vert"},       {"tessellation_control", "tesc"},
        {"geometry", "geom"},     {"tessellation_evaluation", "tese"},
        {"fragment", "frag"},     {"compute", "comp"},
        {"task", "task"},         {"mesh", "mesh"},
        {"raygen", "rgen"},       {"miss", "rmiss"},
        {"closest_hit", "rchit"}, {"any_hit", "rahit"},
        {"intersection", "rint"}, {"callable", "rcall"},
    };
    Model *model = code->model;
    const PipelineRow *pipeline = model_find(model, PipelineRow, code->row.pipeline);
    const DeviceRow *device = pipeline ? model_find(model, DeviceRow, pipeline->device) : NULL;
    if (device && device->api == model_find_text(model, "opencl") && code->kind == CODE_TEXT) {
        return "cl";
    }

    for (size_t index = 0; index < COUNT_OF(endings); index++) {
        if (code->row.stage == model_find_text(model, endings[index][0])) {
            return endings[index][1];
        }
    }
    return "glsl";
}

// A source file keeps its name, by which others may include it.
static const char *name_of(const ShaderCode *code, const Document *document) {
    Arena *arena = code->arena;
    const char *name = last_part_of_path(document->name);
    const char *dot = strrchr(name, '.');

    if (document->form == FORM_SPIRV) {
        return "module.spvasm";
    }
    if (document->form == FORM_NATIVE) {
        return arena_format(arena, "%s.txt", as_file_name(arena, document->name));
    }
    if (document->form == FORM_GLSL || !dot) {
        return arena_format(arena, "%s.%s", document->form == FORM_GLSL ? "decompiled" : "source",
                            ending_of(code));
    }
    return arena_format(arena, "%s.%s",
                        as_file_name(arena, arena_copy(arena, name, (size_t)(dot - name))),
                        as_file_name(arena, dot + 1));
}

static const char *text_of(ShaderCode *code, const Document *document, Error *obstacle) {
    if (document->text || document->form == FORM_SPIRV) {
        return document->text ? document->text
                              : spirv_disassemble(code->arena, &code->module, obstacle);
    }

    Listing listing;
    bool is_listed = list_document(code, document, &listing, obstacle);
    const char *text = is_listed ? listing_text(code->arena, &listing) : NULL;
    listing_free(&listing);
    return text;
}

static bool is_taken(const CodeFiles *files, const char *name) {
    array_each (file, files) {
        if (strcmp(file->name, name) == 0) {
            return true;
        }
    }
    return false;
}

static void add_document(CodeFiles *files, ShaderCode *code, const Document *document) {
    CodeFile file = {.name = name_of(code, document)};
    while (is_taken(files, file.name)) {
        file.name = arena_format(code->arena, "%zu-%s", files->count, file.name);
    }

    const char *text = text_of(code, document, &file.obstacle);
    file.bytes = text;
    file.size = text ? strlen(text) : 0;
    array_add(files, file);
}

static const char *module_name(CodeKind kind) {
    return kind == CODE_SPIRV ? "module.spv" : kind == CODE_CUBIN ? "module.cubin" : "module.bin";
}

CodeFiles files_of_code(ShaderCode *code) {
    CodeFiles files = {0};
    if (code->kind != CODE_TEXT) {
        array_add(&files, (CodeFile){.name = module_name(code->kind),
                                     .bytes = code->bytes.items,
                                     .size = code->bytes.count});
    }

    shader_code_find_documents(code);
    array_each (document, &code->documents) {
        add_document(&files, code, document);
    }
    return files;
}
