#include "analysis/pictures/images.h"
#include "base/file_name.h"
#include "cli/folder.h"
#include "cli/show.h"
#include "picture/picture.h"

#include <inttypes.h>

static const char *file_name(Arena *arena, Model *model, const ImageRow *image) {
    const FrameRow *frame = model_find(model, FrameRow, image->frame);
    const char *prefix = frame ? arena_format(arena, "frame%" PRId64 "-", frame->number) : "";
    const ResourceRow *resource = model_find(model, ResourceRow, image->resource);
    Text name = resource && resource->name ? resource->name : image->name;
    return arena_format(arena, "%s%s-%" PRId64 "-%s.png", prefix,
                        as_file_name(arena, model_text(model, image->kind)), image->id,
                        as_file_name(arena, model_text(model, name)));
}

static bool save(const char *path, const Pixels *pixels, Error *error) {
    FILE *file = fopen(path, "we");
    return finish_saving(file, file && write_png(file, pixels), path, error);
}

static bool save_all(Invocation *invocation, Model *model, const char *directory) {
    Arena *arena = &invocation->arena;
    if (!make_folder(directory, &invocation->error)) {
        return false;
    }

    each_row (ImageRow, image, model) {
        const char *name = file_name(arena, model, image);
        const char *path = arena_format(arena, "%s/%s", directory, name);
        Pixels pixels;
        Error obstacle;

        if (!pixels_of_image(model, image, &pixels, &obstacle)) {
            say("left out %s: %s.", name, obstacle.cause);
            continue;
        }

        bool saved = save(path, &pixels, &invocation->error);
        free(pixels.rgba);
        if (!saved) {
            return false;
        }
    }
    return true;
}

static int run(Invocation *invocation) {
    const char *directory = chosen_folder(invocation, "images");
    Model *model = directory ? open_input(invocation, invocation->operands[0]) : NULL;
    if (!model) {
        return STATUS_BAD_INPUT;
    }

    bool saved =
        require_images(model, &invocation->error) && save_all(invocation, model, directory);
    close_input(model);
    return saved ? STATUS_DONE : STATUS_BAD_INPUT;
}

const Command images_command = {
    .name = "images",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "save a trace's captured images and heatmaps as PNG files",
    .example = "strobo images run.strobo -o pictures",
    .options = (const Option[]){FOLDER_OPTION, {0}},
    .run = run,
};
