#include "probe/gl/object.h"

#include "probe/core/facts.h"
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
    uint64_t key = key_of(kind, name);
    Object *object = handles_get_object(&device->objects, key);
    object =
        object ? object : handles_put_copy(&device->objects, key, &(Object){0}, sizeof *object);
    count_loss(LOSS_NO_MEMORY, !object);
    return object;
}

static void retire_storage(Object *object) {
    publish_retirement(object->storage.binding);
    backed_destroy(object->storage);
    *object = (Object){.label = object->label};
}

static Backed publish_storage(const Device *device, GLenum kind, Text label,
                              const Storage *storage) {
    return backed_create(&(BackedInfo){
        .id = storage->id,
        .device = device->id,
        .heap = device->heap,
        .kind = kind == GL_PROGRAM  ? "pipeline"
                : kind == GL_BUFFER ? "buffer"
                                    : "image",
        .name = label,
        .size = storage->size,
        .estimated = storage->size != MISSING,
        .state = storage->state,
    });
}

void replace_storage(Device *device, GLenum kind, GLuint name, const Storage *storage) {
    pthread_mutex_lock(&device->lock);
    Object *object = ensure_object(device, kind, name);
    if (object) {
        retire_storage(object);
        object->image = storage->image;
        object->immutable = storage->immutable;
        if (storage->size) {
            object->storage = publish_storage(device, kind, object->label, storage);
        }
    }
    pthread_mutex_unlock(&device->lock);
}

void set_object_label(Device *device, GLenum kind, GLuint name, Text label) {
    pthread_mutex_lock(&device->lock);
    Object *object = ensure_object(device, kind, name);
    if (object && object->label != label) {
        object->label = label;
        publish_name(object->storage.resource, label);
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
