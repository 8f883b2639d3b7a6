#include "analysis/code/documents.h"

#include "analysis/code/stages.h"
#include "listing/sass.h"

#include <elf.h>

const char *form_name(Form form) {
    static const char *const names[] = {"source", "glsl", "spirv", "native"};
    return names[form];
}

static CodeKind recognise(ShaderCode *code) {
    const Bytes *bytes = &code->bytes;
    if (module_parse(&code->module, (const uint32_t *)bytes->items,
                     bytes->count / sizeof(uint32_t))) {
        return CODE_SPIRV;
    }
    module_free(&code->module);

    if (bytes->count > SELFMAG && memcmp(bytes->items, ELFMAG, SELFMAG) == 0) {
        return CODE_CUBIN;
    }
    return memchr(bytes->items, '\0', bytes->count - 1) ? CODE_OPAQUE : CODE_TEXT;
}

ShaderCode shader_code_read(Model *model, Arena *arena, const ShaderRow *row) {
    ShaderCode code = {.model = model, .arena = arena, .row = *row};
    if (trace_read_blob(model_trace(model), row->hash, &code.bytes) && code.bytes.count) {
        code.kind = recognise(&code);
    }
    return code;
}

void shader_code_free(ShaderCode *code) {
    module_free(&code->module);
    array_free(&code->bytes);
    array_free(&code->documents);
}

static const char *text_or_empty(Model *model, Text text) {
    return text ? model_text(model, text) : "";
}

const Instruction *shader_code_entry_point(const ShaderCode *code) {
    return spirv_entry_point(&code->module, text_or_empty(code->model, code->row.stage),
                             text_or_empty(code->model, code->row.entry));
}

// Documents are asked for by name, so each gets one of its own.
static void add_document(ShaderCode *code, Form form, const char *name, const char *text) {
    array_each (document, &code->documents) {
        if (strcmp(document->name, name) == 0) {
            name = arena_format(code->arena, "%s (%zu)", name, code->documents.count + 1);
        }
    }
    array_add(&code->documents, (Document){form, name, text});
}

static void add_blob(ShaderCode *code, Form form, const char *name, uint64_t hash) {
    Bytes bytes = {0};
    if (trace_read_blob(model_trace(code->model), hash, &bytes) && bytes.count) {
        add_document(code, form, name,
                     arena_copy(code->arena, (const char *)bytes.items, bytes.count));
    }
    array_free(&bytes);
}

static void add_sources(ShaderCode *code) {
    if (code->kind == CODE_TEXT) {
        add_blob(code, FORM_SOURCE, "", code->row.hash);
    }

    EmbeddedSources embedded = spirv_sources(code->arena, &code->module);
    array_each (source, &embedded) {
        add_document(code, FORM_SOURCE, source->name, source->text);
    }
    array_free(&embedded);

    // Several processes may have loaded the module.
    Lookup files = lookup_by(code->model, SourceFileRow, shader);
    each_looked_up(SourceFileRow, file, &files, code->row.hash) {
        add_blob(code, FORM_SOURCE, text_or_empty(code->model, file->name), file->text);
    }
    lookup_free(&files);
}

static void add_representations(ShaderCode *code) {
    Model *model = code->model;
    each_row (RepresentationRow, each, model) {
        const ExecutableRow *executable = model_find(model, ExecutableRow, each->executable);
        if (executable && executable->pipeline == code->row.pipeline &&
            includes_stage(model, executable->stages, code->row.stage)) {
            add_blob(code, FORM_NATIVE,
                     arena_format(code->arena, "%s: %s", text_or_empty(model, executable->name),
                                  text_or_empty(model, each->name)),
                     each->text);
        }
    }
}

void shader_code_find_documents(ShaderCode *code) {
    add_sources(code);
    if (code->kind == CODE_SPIRV) {
        add_document(code, FORM_GLSL, "Decompiled GLSL", NULL);
        add_document(code, FORM_SPIRV, "SPIR-V", NULL);
    } else if (code->kind == CODE_CUBIN) {
        add_document(code, FORM_NATIVE, "SASS", NULL);
    }
    add_representations(code);
}

bool list_document(ShaderCode *code, const Document *document, Listing *listing, Error *error) {
    Arena *arena = code->arena;
    *listing = (Listing){0};
    if (document->text) {
        *listing = listing_of_text(arena, document->text, strlen(document->text));
        (document->form == FORM_SOURCE ? outline_source : outline_assembly)(arena, listing);
        return true;
    }

    switch (document->form) {
    case FORM_GLSL:
        return list_decompiled_glsl(arena, &code->module, shader_code_entry_point(code), listing,
                                    error);
    case FORM_SPIRV:
        return list_spirv_assembly(arena, &code->module, listing, error);
    default:
        return list_sass(arena, code->bytes.items, code->bytes.count,
                         text_or_empty(code->model, code->row.entry), listing, error);
    }
}
