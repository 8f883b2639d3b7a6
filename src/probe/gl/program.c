#include "probe/gl/program.h"

#include "base/hash.h"
#include "base/units.h"
#include "probe/core/code.h"
#include "probe/core/facts.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"
#include "probe/gl/object.h"
#include "probe/gl/program_state.h"

#include <stdio.h>

// Marks a pipeline in the device's map until its program is first used.
#define UNDESCRIBED (UINT64_C(1) << 63)

static const struct {
    GLenum stage;
    char name[24];
} stage_names[] = {
    {GL_VERTEX_SHADER, "vertex"},
    {GL_TESS_CONTROL_SHADER, "tessellation_control"},
    {GL_TESS_EVALUATION_SHADER, "tessellation_evaluation"},
    {GL_GEOMETRY_SHADER, "geometry"},
    {GL_TASK_SHADER_NV, "task"},
    {GL_MESH_SHADER_NV, "mesh"},
    {GL_FRAGMENT_SHADER, "fragment"},
    {GL_COMPUTE_SHADER, "compute"},
};

void end_compile(Context *context, GLuint shader) {
    end_call(context);
    handles_put(&context->device->compile_ns, shader, (uint64_t)context->call.duration_ns);
}

void load_shaders(Context *context, GLsizei count, const GLuint *shaders, const void *binary,
                  GLsizei size) {
    uint64_t hash = binary && size > 0 ? intern_code(binary, (size_t)size) : 0;
    for (GLsizei index = 0; shaders && index < count; index++) {
        handles_put(&context->device->binaries, shaders[index], hash);
    }
}

static void add_shader(Linkage *linkage, GLenum stage, uint64_t hash) {
    linkage->shaders[linkage->count].stage = stage;
    linkage->shaders[linkage->count++].hash = hash;
}

static uint64_t intern_source(const Driver *driver, GLuint shader) {
    GLint size = 0;
    driver->GetShaderiv(shader, GL_SHADER_SOURCE_LENGTH, &size);
    char *source = size > 0 ? malloc((size_t)size) : NULL;
    if (!source) {
        return 0;
    }

    GLsizei length = 0;
    driver->GetShaderSource(shader, size, &length, source);
    uint64_t hash = intern_code(source, (size_t)length);
    free(source);
    return hash;
}

Linkage begin_link(Context *context, const char *command, GLuint program) {
    const Driver *driver = &context->driver;
    GLuint shaders[MAX_SHADERS];
    GLsizei count = 0;
    if (driver_has(driver, (Since){20, 20}) && driver->IsProgram(program)) {
        driver->GetAttachedShaders(program, MAX_SHADERS, &count, shaders);
    }

    Linkage linkage = {0};
    for (GLsizei index = 0; index < count; index++) {
        GLint stage = 0;
        driver->GetShaderiv(shaders[index], GL_SHADER_TYPE, &stage);
        uint64_t hash = intern_source(driver, shaders[index]);
        add_shader(&linkage, (GLenum)stage,
                   hash ? hash : handles_get(&context->device->binaries, shaders[index]));
        linkage.compile_ns += (int64_t)handles_get(&context->device->compile_ns, shaders[index]);
    }
    begin_call(context, CALL_COMPILE, command);
    return linkage;
}

Linkage begin_load(Context *context, const char *command, const void *binary, GLsizei size) {
    Linkage linkage = {0};
    if (binary && size > 0) {
        add_shader(&linkage, 0, hash_bytes(binary, (size_t)size));
    }
    begin_call(context, CALL_COMPILE, command);
    return linkage;
}

static uint64_t intern_joined(GLsizei count, const char *const *strings) {
    char *source = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&source, &size);
    for (GLsizei index = 0; stream && strings && index < count && strings[index]; index++) {
        fputs(strings[index], stream);
    }

    uint64_t hash = stream && fclose(stream) == 0 ? intern_code(source, size) : 0;
    free(source);
    return hash;
}

Linkage begin_build(Context *context, const char *command, GLenum stage, GLsizei count,
                    const char *const *strings) {
    Linkage linkage = {0};
    add_shader(&linkage, stage, intern_joined(count, strings));
    begin_call(context, CALL_COMPILE, command);
    return linkage;
}

// In the order of the stages, so that the hash does not depend on the order of attaching.
static void publish_shaders(PipelineRow *pipeline, const Linkage *linkage) {
    for (size_t kind = 0; kind < COUNT_OF(stage_names); kind++) {
        for (int index = 0; index < linkage->count; index++) {
            uint64_t hash = linkage->shaders[index].hash;
            if (linkage->shaders[index].stage == stage_names[kind].stage) {
                pipeline->hash = hash_add_number(pipeline->hash, hash_add_number(hash, kind));
                publish(&(ShaderRow){
                    .pipeline = pipeline->id,
                    .stage = intern_text(stage_names[kind].name),
                    .entry = intern_text("main"),
                    .hash = hash,
                });
            }
        }
    }
}

static uint64_t stage_key(GLuint pipeline, GLbitfield stage) {
    return (uint64_t)stage << 32 | pipeline;
}

static void describe_pipeline(Context *context, GLuint program) {
    PipelineRow *pipeline = handles_take_object(&context->device->undescribed, program);
    if (pipeline) {
        handles_put(&context->device->pipelines, program, (uint64_t)pipeline->id);
        describe_program(&context->driver, program, pipeline->state,
                         pipeline->kind == intern_text("compute"));
        free(pipeline);
    }
}

static Id pipeline_in_use(Context *context, GLbitfield stage) {
    Programs *programs = &context->programs;
    uint64_t program = programs->program;
    if (!program) {
        program = handles_get(&programs->stages, stage_key(programs->program_pipeline, stage));
    }

    uint64_t pipeline = program ? handles_get(&context->device->pipelines, program) : 0;
    if (pipeline & UNDESCRIBED) {
        describe_pipeline(context, (GLuint)program);
    }
    return (Id)(pipeline & ~UNDESCRIBED);
}

// The draws of a program pipeline object count towards its fragment program, or else its vertex
// program.
static void find_pipelines(Context *context) {
    Programs *programs = &context->programs;
    Id fragment = pipeline_in_use(context, GL_FRAGMENT_SHADER_BIT);
    programs->for_draws = fragment ? fragment : pipeline_in_use(context, GL_VERTEX_SHADER_BIT);
    programs->for_dispatches =
        programs->program ? fragment : pipeline_in_use(context, GL_COMPUTE_SHADER_BIT);
    context->timeline.only_counts = false;
}

void end_link(Context *context, GLuint program, const Linkage *linkage) {
    Device *device = context->device;
    Id call = context->call.id;
    end_call(context);
    if (!program || linkage->count == 0) {
        return;
    }

    GLenum stage = linkage->shaders[0].stage;
    PipelineRow pipeline = {
        .id = new_id(),
        .name = find_object(device, GL_PROGRAM, program).label,
        .hash = stage ? 0 : linkage->shaders[0].hash,
        .device = device->id,
        .kind = stage ? intern_text(stage == GL_COMPUTE_SHADER ? "compute" : "graphics") : 0,
        .call = call,
    };
    publish_shaders(&pipeline, linkage);
    pipeline.state = hash_add_number(pipeline.hash, GL_PROGRAM);
    publish(&pipeline);
    if (linkage->compile_ns) {
        publish_property(pipeline.id, "shader compile time", "%s",
                         format_duration(linkage->compile_ns).text);
    }

    replace_storage(device, GL_PROGRAM, program, &(Storage){.id = pipeline.id, .size = MISSING});
    free(handles_take_object(&device->undescribed, program));
    handles_put_copy(&device->undescribed, program, &pipeline, sizeof pipeline);
    handles_put(&device->pipelines, program, (uint64_t)pipeline.id | UNDESCRIBED);
    if (program == context->programs.program || !context->programs.program) {
        find_pipelines(context);
    }
}

// A deleted program can be drawn with for as long as it stays in use, so its pipeline is kept
// until the name is linked again.
void delete_program(Context *context, GLuint program) {
    delete_objects(context->device, GL_PROGRAM, 1, &program);
}

void use_program(Context *context, GLuint program) {
    Programs *programs = &context->programs;
    programs->was_set = true;
    programs->program = program;
    find_pipelines(context);
}

void bind_program_pipeline(Context *context, GLuint pipeline) {
    context->programs.program_pipeline = pipeline;
    find_pipelines(context);
}

void use_program_stages(Context *context, GLuint pipeline, GLbitfield stages, GLuint program) {
    static const GLbitfield followed[] = {GL_VERTEX_SHADER_BIT, GL_FRAGMENT_SHADER_BIT,
                                          GL_COMPUTE_SHADER_BIT};
    for (size_t index = 0; index < COUNT_OF(followed); index++) {
        if (stages & followed[index]) {
            handles_put(&context->programs.stages, stage_key(pipeline, followed[index]), program);
        }
    }
    find_pipelines(context);
}
