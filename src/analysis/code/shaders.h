// A shader as a row of a table, the same in every view that lists shaders.
#pragma once

#include "analysis/code/catalogue.h"

typedef struct {
    Report *report;
    const Catalogue *catalogue;
    Table *table;
    Map code_traits; // by hash
} ShaderTable;

// `model` gives the table's key, title and shape.
ShaderTable shader_table_start(Report *report, const Catalogue *catalogue, const Table *model);
void shader_table_add(ShaderTable *table, const Shader *shader);
void shader_table_finish(ShaderTable *table);

// Whether its code traces rays itself. False if the trace lacks the code, and none were counted.
bool has_ray_queries(ShaderTable *table, const Shader *shader);

// The `disturbance` table: what measuring did to the frames, and to one shader unless it is NULL.
void add_disturbance(Report *report, const Catalogue *catalogue, const Shader *shader);
