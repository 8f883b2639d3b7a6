#include "probe/gl/texture.h"

#include "base/hash.h"
#include "base/range.h"
#include "probe/core/intern.h"

enum {
    MAX_LEVELS = 20,
    MAX_SAMPLES = 64
};

static const Target texture_targets[] = {
    {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D, {11, 11}},
    {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP, {13, 20}},
    {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D, {12, 30}},
    {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY, {30, 30}},
    {GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE, {32, 31}},
    {GL_TEXTURE_2D_MULTISAMPLE_ARRAY, GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY, {32, 32}},
    {GL_TEXTURE_CUBE_MAP_ARRAY, GL_TEXTURE_BINDING_CUBE_MAP_ARRAY, {40, 32}},
    {GL_TEXTURE_1D, GL_TEXTURE_BINDING_1D, {11, NEVER}},
    {GL_TEXTURE_1D_ARRAY, GL_TEXTURE_BINDING_1D_ARRAY, {30, NEVER}},
    {GL_TEXTURE_RECTANGLE, GL_TEXTURE_BINDING_RECTANGLE, {31, NEVER}},
    {0},
};

static const Target renderbuffer_targets[] = {
    {GL_RENDERBUFFER, GL_RENDERBUFFER_BINDING, {20, 20}},
    {0},
};

static bool is_cube_face(GLenum target) {
    return target >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z;
}

// An array's last side counts layers, which mipmaps do not shrink.
static Extent scale_extent(GLenum target, Extent extent, int shrink, int grow) {
    extent.width = larger(extent.width >> shrink, 1) << grow;
    if (target != GL_TEXTURE_1D && target != GL_TEXTURE_1D_ARRAY) {
        extent.height = larger(extent.height >> shrink, 1) << grow;
    }
    if (target == GL_TEXTURE_3D) {
        extent.depth = larger(extent.depth >> shrink, 1) << grow;
    }
    return extent;
}

static GLint full_chain(const Image *image) {
    int64_t smallest = volume_of(scale_extent(image->target, image->extent, MAX_LEVELS, 0));
    GLint levels = 1;
    while (volume_of(scale_extent(image->target, image->extent, levels - 1, 0)) > smallest) {
        levels++;
    }
    return levels;
}

static int64_t size_of(const Image *image) {
    int64_t size = 0;
    for (int level = 0; volume_of(image->extent) && level < image->levels; level++) {
        size += stored_size(image->format, image->type,
                            scale_extent(image->target, image->extent, level, 0));
    }
    return size * (image->target == GL_TEXTURE_CUBE_MAP ? 6 : 1) * larger(image->samples, 1);
}

static uint64_t state_of(const Image *image) {
    uint64_t hash = hash_add(GL_TEXTURE, image, sizeof *image);
    if (!is_interned(hash)) {
        bool deep = image->target == GL_TEXTURE_3D;
        int layers = image->target == GL_TEXTURE_CUBE_MAP ? 6 : (int)image->extent.depth;
        StatePair pairs[] = {
            {"format", enumerant_text(pixel_formats, image->format)},
            {"width", intern_number(image->extent.width)},
            {"height", intern_number(image->extent.height)},
            {"depth", intern_number(deep ? layers : 1)},
            {"layers", intern_number(deep ? 1 : layers)},
            {"mips", intern_number(image->levels)},
            {"samples", intern_number(larger(image->samples, 1))},
            {"target", image->target ? enumerant_text(state_values, image->target) : 0},
        };
        intern_state(hash, pairs, COUNT_OF(pairs));
    }
    return hash;
}

static void store(Context *context, GLenum kind, GLuint name, Image image, bool immutable) {
    if (image.extent.width >= 0 && image.extent.height >= 0 && image.extent.depth >= 0 &&
        image.levels > 0 && image.levels <= MAX_LEVELS && image.samples <= MAX_SAMPLES) {
        Storage storage = {
            .size = size_of(&image),
            .state = state_of(&image),
            .image = image,
            .immutable = immutable,
        };
        replace_storage(context->device, kind, name, &storage);
    }
}

// The texture at that place, if its storage can still change; else 0.
static GLuint find_mutable(Context *context, Place place, Object *known, GLenum *target) {
    place.target = is_cube_face(place.target) ? GL_TEXTURE_CUBE_MAP : place.target;
    GLuint name = object_at(&context->driver, texture_targets, place);
    *known = find_object(context->device, GL_TEXTURE, name);

    *target = place.target ? place.target : known->image.target;
    return known->immutable ? 0 : name;
}

// Whether the call worked, which only the program may ask glGetError().
static bool took_effect(const Driver *driver, Place place, const Image *image) {
    if (place.name || !driver_has(driver, (Since){11, 31})) {
        return true;
    }

    GLenum face =
        place.target == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : place.target;
    GLint width = 0;
    driver->GetTexLevelParameteriv(face, 0, GL_TEXTURE_WIDTH, &width);
    return width == image->extent.width;
}

void create_textures(Context *context, GLenum target, GLsizei count, const GLuint *names) {
    for (GLsizei index = 0; names && index < count; index++) {
        if (!find_object(context->device, GL_TEXTURE, names[index]).storage.resource) {
            Storage none = {.image.target = target};
            replace_storage(context->device, GL_TEXTURE, names[index], &none);
        }
    }
}

void define_texture(Context *context, Place place, Image image) {
    Object known;
    GLuint name = find_mutable(context, place, &known, &image.target);
    if (name && took_effect(&context->driver, place, &image)) {
        store(context, GL_TEXTURE, name, image, true);
    }
}

static void add_mipmaps(Context *context, GLuint name, Image image) {
    if (image.levels == 1 && full_chain(&image) > 1) {
        image.levels = full_chain(&image);
        store(context, GL_TEXTURE, name, image, false);
    }
}

void define_texture_level(Context *context, Place place, GLint level, Image image) {
    Object known;
    GLuint name = find_mutable(context, place, &known, &image.target);
    if (!name || level < 0 || level >= MAX_LEVELS) {
        return;
    }

    image.levels = 1;
    if (level > 0 && volume_of(image.extent)) {
        image.extent = scale_extent(image.target, image.extent, 0, level);
        add_mipmaps(context, name, known.storage.resource ? known.image : image);
        return;
    }

    known.image.levels = 1;
    if (level == 0 && memcmp(&known.image, &image, sizeof image) != 0 &&
        took_effect(&context->driver, place, &image)) {
        store(context, GL_TEXTURE, name, image, false);
    }
}

void define_mipmaps(Context *context, Place place) {
    Object known;
    GLenum target;
    GLuint name = find_mutable(context, place, &known, &target);
    if (name) {
        add_mipmaps(context, name, known.image);
    }
}

void define_renderbuffer(Context *context, Place place, Image image) {
    GLuint name = object_at(&context->driver, renderbuffer_targets, place);
    Object known = find_object(context->device, GL_RENDERBUFFER, name);
    image.target = GL_RENDERBUFFER;
    image.levels = 1;
    if (!name || memcmp(&known.image, &image, sizeof image) == 0) {
        return;
    }

    GLint width = (GLint)image.extent.width;
    if (!place.name) {
        context->driver.GetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_WIDTH, &width);
    }
    if (width == image.extent.width) {
        store(context, GL_RENDERBUFFER, name, image, false);
    }
}

bool is_texture_upload(const Context *context, GLenum target, const void *pixels) {
    const Driver *driver = &context->driver;
    return target != GL_PROXY_TEXTURE_2D &&
           (pixels || (driver_has(driver, (Since){21, 30}) &&
                       driver_integer(driver, GL_PIXEL_UNPACK_BUFFER_BINDING)));
}
