#include "probe/gl/buffer.h"

#include "base/hash.h"
#include "probe/core/intern.h"
#include "probe/gl/object.h"

static const Target targets[] = {
    {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING, {15, 11}},
    {GL_ELEMENT_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER_BINDING, {15, 11}},
    {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING, {31, 30}},
    {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING, {21, 30}},
    {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING, {21, 30}},
    {GL_TRANSFORM_FEEDBACK_BUFFER, GL_TRANSFORM_FEEDBACK_BUFFER_BINDING, {30, 30}},
    {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING, {31, 30}},
    {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING, {31, 30}},
    {GL_TEXTURE_BUFFER, GL_TEXTURE_BUFFER_BINDING, {31, 32}},
    {GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING, {40, 31}},
    {GL_ATOMIC_COUNTER_BUFFER, GL_ATOMIC_COUNTER_BUFFER_BINDING, {42, 31}},
    {GL_DISPATCH_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER_BINDING, {43, 31}},
    {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING, {43, 31}},
    {GL_QUERY_BUFFER, GL_QUERY_BUFFER_BINDING, {44, NEVER}},
    {GL_PARAMETER_BUFFER, GL_PARAMETER_BUFFER_BINDING, {46, NEVER}},
    {0},
};

// Whether the call worked, which only the program may ask glGetError().
static bool took_effect(const Driver *driver, Place place, int64_t size) {
    if (place.name || size > INT32_MAX) {
        return true;
    }
    GLint actual = 0;
    driver->GetBufferParameteriv(place.target, GL_BUFFER_SIZE, &actual);
    return actual == size;
}

static uint64_t state_of(GLenum usage) {
    uint64_t hash = hash_add_number(GL_BUFFER, usage);
    if (!is_interned(hash)) {
        Text text = usage ? enumerant_text(state_values, usage) : intern_text("immutable");
        intern_state(hash, &(StatePair){"usage", text}, 1);
    }
    return hash;
}

// A program that streams gives a buffer new storage of the same size again and again. That stays
// one resource.
void define_buffer(Context *context, Place place, int64_t size, GLenum usage) {
    GLuint name = object_at(&context->driver, targets, place);
    Object known = find_object(context->device, GL_BUFFER, name);
    if (!name || size < 0 || known.immutable || known.image.extent.width == size ||
        !took_effect(&context->driver, place, size)) {
        return;
    }

    replace_storage(context->device, GL_BUFFER, name,
                    &(Storage){
                        .size = size,
                        .state = state_of(usage),
                        .image = {.extent = {size, 1, 1}, .usage = usage},
                        .immutable = !usage,
                    });
}
