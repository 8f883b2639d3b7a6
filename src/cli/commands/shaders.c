#include "analysis/code/catalogue.h"
#include "analysis/code/files.h"
#include "base/file_name.h"
#include "cli/folder.h"
#include "cli/show.h"

static bool save(const CodeFile *file, const char *path, Error *error) {
    FILE *stream = fopen(path, "we");
    bool written = stream && fwrite(file->bytes, 1, file->size, stream) == file->size;
    return finish_saving(stream, written, path, error);
}

static bool save_code(ShaderCode *code, const char *folder, Error *error) {
    CodeFiles files = files_of_code(code);
    bool saved = true;
    array_each (file, &files) {
        const char *path = arena_format(code->arena, "%s/%s", folder, file->name);
        if (!file->bytes) {
            say("left out %s: %s", path, file->obstacle.cause);
        } else if (!save(file, path, error)) {
            saved = false;
            break;
        }
    }
    array_free(&files);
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

    const char *folder = arena_format(arena, "%s/%jd-%s", outer, (intmax_t)shader->number, stage);

    return make_folder(directory, error) && make_folder(outer, error) &&
           make_folder(folder, error) && save_code(code, folder, error);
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
    if (!chosen_folder(invocation, "shaders")) {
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
    .options = (const Option[]){FOLDER_OPTION, SHADER_FILTER_OPTIONS, {0}},
    .run = run,
};
