#include "serve/images.h"

#include "picture/inspection.h"

#define STOP_CHOICES "-8|-7|-6|-5|-4|-3|-2|-1|0|1|2|3|4|5|6|7|8"

enum {
    PLACE_OF_NO_STOPS = 8
};

static const ImageRow *find_image(Exchange *exchange) {
    Id id = 0;
    if (!argument_count(&exchange->arguments, "id", &id, &exchange->error)) {
        return NULL;
    }

    const ImageRow *image = model_find(exchange->model, ImageRow, id);
    if (!image) {
        error_set_cause(&exchange->error, "the trace has no such image.");
    }
    return image;
}

static bool choose_look(Exchange *exchange, Look *look) {
    const Arguments *arguments = &exchange->arguments;
    int channels = CHANNELS_ALL;
    int place = PLACE_OF_NO_STOPS;
    int64_t side = 0;
    bool chosen =
        argument_choice(arguments, "channels", CHANNEL_CHOICES, &channels, &exchange->error) &&
        argument_choice(arguments, "exposure", STOP_CHOICES, &place, &exchange->error) &&
        argument_count(arguments, "side", &side, &exchange->error);

    *look = (Look){
        .channels = (Channels)channels,
        .stops = place - PLACE_OF_NO_STOPS,
        .longest_side = side,
        .overdraw = argument_text(arguments, "overdraw") != NULL,
    };
    return chosen;
}

bool send_image(Exchange *exchange) {
    const ImageRow *image = find_image(exchange);
    Look look;
    Pixels pixels;
    if (!image || !choose_look(exchange, &look) ||
        !pixels_with_look(exchange->model, image, look, &pixels, &exchange->error)) {
        return false;
    }

    // The body is in memory, so nothing else can go wrong.
    if (!write_png(exchange->body, &pixels)) {
        out_of_memory();
    }
    free(pixels.rgba);
    exchange->content_type = "image/png";
    return true;
}

bool fill_texel(Exchange *exchange, Report *report) {
    const ImageRow *image = find_image(exchange);
    int64_t x = 0;
    int64_t y = 0;
    return image && argument_count(&exchange->arguments, "x", &x, &exchange->error) &&
           argument_count(&exchange->arguments, "y", &y, &exchange->error) &&
           add_texel(report, exchange->model, image, x, y, &exchange->error);
}
