#include "analysis/code/catalogue.h"
#include "analysis/code/documents.h"
#include "base/escape.h"
#include "base/file_name.h"
#include "base/hash.h"
#include "base/parse.h"
#include "cli/folder.h"
#include "cli/show.h"

#include <errno.h>

// One shader's folder.
typedef struct {
    Arena *arena;
    Error *error;
    const char *path;
    Map names; // the hashes of those that are taken
} Folder;

static bool save(Folder *folder, const char *name, const void *bytes, size_t size) {
    while (map_get(&folder->names, hash_bytes(name, strlen(name)))) {
        name = arena_format(folder->arena, "%zu-%s", folder->names.count, name);
    }
    map_put(&folder->names, hash_bytes(name, strlen(name)), true);

    const char *path = arena_format(folder->arena, "%s/%s", folder->path, name);
    FILE *file = fopen(path, "we");
    bool written = file && fwrite(bytes, 1, size, file) == size;
    if (!(file && fclose(file) == 0 && written)) {
        return fail(folder->error, "cannot write %s: %s.", path, strerror(errno));
    }
    puts(escape_for_terminal(folder->arena, path));
    return true;
}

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

static bool save_code(Folder *folder, ShaderCode *code) {
    const char *ending = code->kind == CODE_SPIRV   ? "spv"
                         : code->kind == CODE_CUBIN ? "cubin"
                                                    : "bin";
    bool saved =
        code->kind == CODE_TEXT || save(folder, arena_format(folder->arena, "module.%s", ending),
                                        code->bytes.items, code->bytes.count);

    shader_code_find_documents(code);
    for (size_t index = 0; saved && index < code->documents.count; index++) {
        const Document *document = &code->documents.items[index];
        Error obstacle;
        const char *text = text_of(code, document, &obstacle);
        if (text) {
            saved = save(folder, name_of(code, document), text, strlen(text));
        } else {
            say("left out %s/%s: %s", folder->path, name_of(code, document), obstacle.cause);
        }
    }
    return saved;
}

static bool save_shader(const Shader *shader, ShaderCode *code, const char *directory,
                        Error *error) {
    Arena *arena = code->arena;
    const PipelineRow *row = model_find(code->model, PipelineRow, shader->row.pipeline);
    const char *name = as_file_name(arena, row ? model_text(code->model, row->name) : NULL);
    const char *stage = as_file_name(arena, model_text(code->model, shader->row.stage));
    const char *outer =
        arena_format(arena, "%s/%jd-%s", directory, (intmax_t)shader->row.pipeline, name);

    Folder folder = {arena, error,
                     .path =
                         arena_format(arena, "%s/%jd-%s", outer, (intmax_t)shader->number, stage)};
    bool saved = make_folder(directory, error) && make_folder(outer, error) &&
                 make_folder(folder.path, error) && save_code(&folder, code);
    map_free(&folder.names);
    return saved;
}

static bool save_all(const Question *question, const Catalogue *catalogue) {
    const char *directory = argument_text(question->arguments, "output");
    ShaderFilter filter;
    bool saved = shader_filter_make(&filter, question->model, question->arguments, question->error);
    bool has_code = false;

    array_each (shader, &catalogue->shaders) {
        if (saved && filter_passes(&filter, shader->row.pipeline, shader->row.stage)) {
            Arena arena = {0};
            ShaderCode code = shader_code_read(question->model, &arena, &shader->row);
            has_code |= code.kind != CODE_ABSENT;
            saved =
                code.kind == CODE_ABSENT || save_shader(shader, &code, directory, question->error);
            shader_code_free(&code);
            arena_free(&arena);
        }
    }

    if (saved && !has_code) {
        error_set_cause(question->error, "%s holds the code of no such shader.",
                        model_name(question->model));
        return suggest(question->error, "Record with: strobo record --capture shaders -- PROGRAM");
    }
    return saved;
}

static int run(Invocation *invocation) {
    if (!argument_text(&invocation->arguments, "output")) {
        error_set_cause(&invocation->error, "shaders needs a directory to write to: -o DIR.");
        return STATUS_BAD_INPUT;
    }

    Question question = {.model = open_input(invocation, invocation->operands[0]),
                         .arguments = &invocation->arguments,
                         .error = &invocation->error};
    bool saved = question.model && answer_about_shaders(&question, save_all);
    if (question.model) {
        close_input(question.model);
    }
    return saved ? STATUS_DONE : STATUS_BAD_INPUT;
}

const Command shaders_command = {
    .name = "shaders",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "save a trace's shaders as files, for offline compilers and analysers",
    .example = "strobo shaders run.strobo -o shaders",
    .options = (const Option[]){{.name = "output",
                                 .letter = 'o',
                                 .value = "DIR",
                                 .help = "where the files go; made if need be"},
                                SHADER_FILTER_OPTIONS,
                                {0}},
    .run = run,
};
