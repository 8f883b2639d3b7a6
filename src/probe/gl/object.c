#include "probe/gl/object.h"

#include "base/clock.h"
#include "probe/core/facts.h"
#include "probe/core/intern.h"
#include "probe/core/stack.h"
#include "probe/core/stream.h"

#include <stdlib.h>

static uint64_t key_of(GLenum kind, GLuint name) {
    return (uint64_t)kind << 32 | name;
}

Object find_object(Device *device, GLenum kind, GLuint name) {
    pthread_mutex_lock(&device->lock);
    const Object *object = handles_get_object(&device->objects, key_of(kind, name));
    Object copy = object ? *object : (Object){0};
    pthread_mutex_unlock(&device->lock);
    return copy;
}

static Object *ensure_object(Device *device, GLenum kind, GLuint name) {
    Object *object = handles_get_object(&device->objects, key_of(kind, name));
    if (object) {
        return object;
    }

    object = calloc(1, sizeof *object);
    if (!object || !handles_put_object(&device->objects, key_of(kind, name), object)) {
        free(object);
        count_loss(LOSS_NO_MEMORY, 1);
        return NULL;
    }
    return object;
}

static void retire_storage(Object *object) {
    publish_retirement(object->binding);
    publish_retirement(object->resource);
    publish_retirement(object->allocation);
    *object = (Object){.label = object->label};
}

static void publish_memory(const Device *device, Object *object, const ResourceRow *resource) {
    object->allocation = new_id();
    object->binding = new_id();

    publish(&(AllocationRow){
        .id = object->allocation,
        .heap = device->heap,
        .size = resource->size,
        .stack = resource->stack,
        .start_ns = resource->start_ns,
        .end_ns = MISSING,
        .implicit = true,
    });
    publish(&(BindingRow){
        .id = object->binding,
        .resource = resource->id,
        .allocation = object->allocation,
        .size = resource->size,
        .start_ns = resource->start_ns,
        .end_ns = MISSING,
    });
}

static void publish_storage(const Device *device, Object *object, GLenum kind,
                            const Storage *storage) {
    const char *kind_name = kind == GL_PROGRAM  ? "pipeline"
                            : kind == GL_BUFFER ? "buffer"
                                                : "image";
    ResourceRow resource = {
        .id = storage->id ? storage->id : new_id(),
        .device = device->id,
        .kind = intern_text(kind_name),
        .name = object->label,
        .size = storage->size,
        .stack = current_stack(),
        .start_ns = clock_now(),
        .end_ns = MISSING,
        .estimated = storage->size != MISSING,
        .state = storage->state,
    };
    publish(&resource);

    object->resource = resource.id;
    if (storage->size != MISSING) {
        publish_memory(device, object, &resource);
    }
}

void replace_storage(Device *device, GLenum kind, GLuint name, const Storage *storage) {
    pthread_mutex_lock(&device->lock);
    Object *object = ensure_object(device, kind, name);
    if (object) {
        retire_storage(object);
        object->image = storage->image;
        object->immutable = storage->immutable;
        if (storage->size) {
            publish_storage(device, object, kind, storage);
        }
    }
    pthread_mutex_unlock(&device->lock);
}

void set_object_label(Device *device, GLenum kind, GLuint name, Text label) {
    pthread_mutex_lock(&device->lock);
    Object *object = ensure_object(device, kind, name);
    if (object && object->label != label) {
        object->label = label;
        publish_name(object->resource, label);
    }
    pthread_mutex_unlock(&device->lock);
}

void delete_objects(Device *device, GLenum kind, GLsizei count, const GLuint *names) {
    pthread_mutex_lock(&device->lock);
    for (GLsizei index = 0; names && index < count; index++) {
        Object *object = handles_take_object(&device->objects, key_of(kind, names[index]));
        if (object) {
            retire_storage(object);
            free(object);
        }
    }
    pthread_mutex_unlock(&device->lock);
}
