// hud-vulkan WINDOWS FORMAT COLOUR_SPACE GREY LABEL
//
// Presents to windows of 400 x 400 pixels, side by side, until its input ends. Between frames it
// obeys a line of that input, and then prints "done":
//
//     show N, preset [NAME], capture    call strobo.h
//     values                            print each as "NAME=VALUE UNIT"
//     keys                              print how many presses the first window has had
//     resize WIDTH HEIGHT               the first window
//     save                              what the first window showed, as shown.raw
//     pause MS                          between frames; 20 at first
//     poll                              wait for no more fences, and label the passes "polled"
//     churn                             present 200 frames, toggling the HUD and resizing
#include "base/clock.h"
#include "base/memory.h"
#include "screen.h"
#include "strobo/strobo.h"

#include <poll.h>
#include <stdio.h>
#include <string.h>

enum {
    SIDE = 400,
    LARGEST_TEXEL = 8
};

static Screen screens[MAX_SCREENS];
static uint32_t screen_count;
static const char *label;
static int pause_ms = 20;

static bool present(const Buffer *earlier) {
    bool copied = screens_render(screens, screen_count, label, earlier);
    screens_present(screens, screen_count);
    return copied;
}

static void save(const Gpu *gpu) {
    size_t size = SIDE * SIDE * LARGEST_TEXEL;
    Buffer shown = buffer_create(gpu, NULL, size, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    while (!present(&shown)) {
    }
    CHECK(vkDeviceWaitIdle(gpu->device));

    FILE *file = fopen("shown.raw", "wb");
    fwrite(shown.mapped, 1, size, file);
    fclose(file);
    buffer_destroy(gpu, &shown);
}

static void churn(void) {
    for (uint32_t frame = 0; frame < 200; frame++) {
        if (frame % 25 == 0) {
            strobo_hud_show(frame % 100 != 25);
        }
        if (frame % 60 == 59) {
            screen_resize(&screens[0], (VkExtent2D){SIDE - frame, SIDE - frame});
        }
        present(NULL);
        clock_sleep(3 * MILLISECOND);
    }
}

static void print_values(void) {
    strobo_value values[128];
    int count = strobo_read_values(values, COUNT_OF(values));
    for (int index = 0; index < count; index++) {
        printf("%s=%f %s\n", values[index].name, values[index].value, values[index].unit);
    }
}

static void print_key_count(void) {
    static int presses;
    for (xcb_generic_event_t *event; (event = xcb_poll_for_event(screens->connection));) {
        presses += event->response_type == XCB_KEY_PRESS;
        free(event);
    }
    printf("%d\n", presses);
}

static void obey(const Gpu *gpu, char *line) {
    const char *word = strsep(&line, " ");
    char *rest = "";
    int number = line ? (int)strtol(line, &rest, 10) : 0;

    if (strcmp(word, "show") == 0) {
        strobo_hud_show(number);
    } else if (strcmp(word, "preset") == 0) {
        strobo_hud_preset(line);
    } else if (strcmp(word, "capture") == 0) {
        strobo_capture(1);
    } else if (strcmp(word, "values") == 0) {
        print_values();
    } else if (strcmp(word, "keys") == 0) {
        print_key_count();
    } else if (strcmp(word, "resize") == 0) {
        screen_resize(&screens[0], (VkExtent2D){number, atoi(rest)});
    } else if (strcmp(word, "save") == 0) {
        save(gpu);
    } else if (strcmp(word, "pause") == 0) {
        pause_ms = number;
    } else if (strcmp(word, "poll") == 0) {
        screens[0].polls = true;
        label = "polled";
    } else if (strcmp(word, "churn") == 0) {
        churn();
    }
    puts("done");
    fflush(stdout);
}

static bool obey_input(const Gpu *gpu) {
    char line[256];
    if (poll(&(struct pollfd){.fd = 0, .events = POLLIN}, 1, pause_ms) <= 0) {
        return true;
    }
    if (!fgets(line, sizeof line, stdin)) {
        return false;
    }
    line[strcspn(line, "\n")] = '\0';
    obey(gpu, line);
    return true;
}

int main(int count, char **words) {
    if (count != 6) {
        return 2;
    }
    Gpu gpu = screen_gpu_open();
    screen_count = words[1][0] == '2' ? 2 : 1;
    label = words[5];

    for (uint32_t index = 0; index < screen_count; index++) {
        screens[index] = (Screen){
            .gpu = &gpu, .format = {atoi(words[2]), atoi(words[3])}, .grey = (float)atof(words[4])};
        screen_open(&screens[index], (int16_t)(index * SIDE), (VkExtent2D){SIDE, SIDE});
    }
    do {
        present(NULL);
    } while (obey_input(&gpu));

    for (uint32_t index = 0; index < screen_count; index++) {
        screen_close(&screens[index]);
    }
    gpu_close(&gpu);
    return 0;
}
