// A shader's code as the trace keeps it, and each form in which it can be read.
#pragma once

#include "listing/spirv.h"
#include "model/model.h"

typedef enum {
    FORM_SOURCE,
    FORM_GLSL,
    FORM_SPIRV,
    FORM_NATIVE,
} Form;

#define FORM_CHOICES "source|glsl|spirv|native"

const char *form_name(Form form);

typedef enum {
    CODE_ABSENT,
    CODE_TEXT,
    CODE_SPIRV,
    CODE_CUBIN,
    CODE_OPAQUE,
} CodeKind;

typedef struct {
    Form form;
    const char *name;
    const char *text; // NULL for one that a tool has to make
} Document;

typedef struct {
    Model *model;
    Arena *arena; // holds all texts, and outlives this
    ShaderRow row;
    CodeKind kind;
    Bytes bytes;
    Module module;             // empty unless it is SPIR-V
    Array(Document) documents; // in the order of the forms
} ShaderCode;

// Reads the code alone, and leaves the documents empty.
ShaderCode shader_code_read(Model *model, Arena *arena, const ShaderRow *row);
void shader_code_find_documents(ShaderCode *code);
void shader_code_free(ShaderCode *code);

// NULL unless it is SPIR-V that has the shader's entry point.
const Instruction *shader_code_entry_point(const ShaderCode *code);

bool list_document(ShaderCode *code, const Document *document, Listing *listing, Error *error);
