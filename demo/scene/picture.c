#include "scene/picture.h"

#include <errno.h>
#include <spng.h>
#include <stdio.h>
#include <string.h>

static size_t bytes_in(VkExtent2D size) {
    return (size_t)size.width * size.height * 4;
}

static Buffer read_back(const Gpu *gpu, const Image *image) {
    Buffer pixels =
        buffer_create(gpu, "saved pixels", bytes_in(image->size), VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    VkCommandBuffer commands = gpu_new_commands(gpu, VK_COMMAND_BUFFER_LEVEL_PRIMARY);

    gpu_begin(commands, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
    image_transition(commands, image, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                     VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    image_copy_to(commands, image, &pixels);
    CHECK(vkEndCommandBuffer(commands));
    gpu_run(gpu, commands);
    return pixels;
}

static bool write_png(FILE *file, const void *pixels, VkExtent2D size) {
    struct spng_ihdr header = {
        .width = size.width,
        .height = size.height,
        .bit_depth = 8,
        .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA,
    };
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    bool failed =
        !encoder || spng_set_png_file(encoder, file) || spng_set_ihdr(encoder, &header) ||
        spng_encode_image(encoder, pixels, bytes_in(size), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    spng_ctx_free(encoder);
    return !failed;
}

bool picture_save(const Gpu *gpu, const Image *image, const char *path, Error *error) {
    FILE *file = fopen(path, "wbe");
    if (!file) {
        return fail(error, "cannot write %s: %s.", path, strerror(errno));
    }

    Buffer pixels = read_back(gpu, image);
    bool written = write_png(file, pixels.mapped, image->size);
    written &= fclose(file) == 0;
    if (!written) {
        error_set_cause(error, "cannot write %s: %s.", path, strerror(errno));
    }

    buffer_destroy(gpu, &pixels);
    return written;
}
