#include "hud/panel.h"

#include "base/escape.h"
#include "base/parse.h"
#include "hud/plot.h"
#include "hud/reading.h"

#include <fnmatch.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

// Pixels at scale 1.
enum {
    CONTENT_WIDTH = 2 * PLOT_COLUMNS,
    MARGIN = 8,
    PADDING = 9,
    GAP = 9,
    SMALL_GAP = 5,
    SMALL_TEXT_SIZE = 8,
    TEXT_SIZE = 9,
    LARGE_TEXT_SIZE = 17,
    PLOT_HEIGHT = 36,
    COUNTER_PLOT_HEIGHT = 24,
    BAR_HEIGHT = 6,
    PASS_BAR_HEIGHT = 2,
};

enum {
    MAX_COUNTERS_OF_PATTERN = 6,
    MESSAGE_COLUMNS = 36,
    WINDOW_HEIGHT_AT_SCALE_1 = 1080,
};

typedef struct {
    Sketch sketch;
    const Figures *figures;
    double scale;
    int left, right;
    int y; // where the next thing begins
} Page;

static int pixels(const Page *page, int length) {
    return (int)(length * page->scale + 0.5);
}

static Pen begin_row(Page *page, int size) {
    page->y += pixels(page, size);
    return (Pen){.x = page->left, .baseline = page->y, .size = pixels(page, TEXT_SIZE)};
}

// Writes from the pen, and moves it on in the direction of writing.
static void write_word(Page *page, Pen *pen, Ink ink, const char *text) {
    pen->ink = ink;
    int width = sketch_text(&page->sketch, *pen, text) + pixels(page, SMALL_GAP);
    pen->x += pen->ends_at_x ? -width : width;
}

static Pen from_right(const Page *page, Pen pen) {
    pen.x = page->right;
    pen.ends_at_x = true;
    return pen;
}

// A name on the left, in the room that the value on the right leaves.
static void add_row(Page *page, const char *name, const char *value) {
    Pen left = begin_row(page, TEXT_SIZE);
    Pen right = from_right(page, left);
    write_word(page, &right, INK_TEXT, value);
    left.room = right.x - left.x - pixels(page, SMALL_GAP);
    write_word(page, &left, INK_FAINT, name);
}

static Box add_strip(Page *page, int height) {
    Box box = {page->left, page->y + pixels(page, SMALL_GAP), page->right - page->left,
               pixels(page, height)};
    page->y = box.y + box.height;
    return box;
}

static void add_bar(Page *page, int height, double share, Ink ink) {
    Box box = add_strip(page, height);
    sketch_box(&page->sketch, box, INK_WELL);
    box.width = share > 0 ? (int)ceil(fmin(share, 1) * box.width) : 0;
    sketch_box(&page->sketch, box, ink);
}

// On a patch of its own, which the line passes behind.
static void label_ceiling(Page *page, Box plot, const char *text) {
    int inset = pixels(page, 2);
    Pen pen = {.x = plot.x + inset, .size = pixels(page, SMALL_TEXT_SIZE), .ink = INK_FAINT};
    pen.baseline = plot.y + inset + pen.size;

    int width = sketch_measure(&page->sketch, pen, text);
    sketch_box(&page->sketch, (Box){plot.x, plot.y, width + 2 * inset, pen.size + 2 * inset},
               INK_WELL);
    sketch_text(&page->sketch, pen, text);
}

// Unless it shows a percentage, a plot says what its top stands for.
static void add_plot(Page *page, const Series *series, const char *unit, int height, Ink ink) {
    Plot plot = {
        .series = series,
        .last_column = page->figures->last_column,
        .ceiling = plot_ceiling(series, page->figures->last_column, starts_with(unit, "bytes")),
        .box = add_strip(page, height),
        .thickness = pixels(page, 1),
        .ink = ink,
    };
    bool is_percentage = strcmp(unit, "%") == 0 && plot.ceiling <= 100;
    plot.ceiling = is_percentage ? 100 : plot.ceiling;
    sketch_plot(&page->sketch, &plot);

    if (!is_percentage) {
        label_ceiling(page, plot.box, format_reading(plot.ceiling, unit).text);
    }
}

static void add_fps(Page *page) {
    Pen pen = begin_row(page, LARGE_TEXT_SIZE);
    Pen right = from_right(page, pen);
    write_word(page, &right, INK_TEXT, format_frame_rate(page->figures->slow_frame_ns).text);
    write_word(page, &right, INK_FAINT, "1% low");

    pen.size = pixels(page, LARGE_TEXT_SIZE);
    write_word(page, &pen, INK_TEXT, format_frame_rate(page->figures->frame_ns).text);
    pen.size = right.size;
    write_word(page, &pen, INK_FAINT, "FPS");
}

static void add_frame_time(Page *page) {
    add_row(page, "Frame time", format_reading(page->figures->frame_ns, "ns").text);
    add_plot(page, &page->figures->frame_times, "ns", PLOT_HEIGHT, INK_FRAME);
}

static void add_gpu(Page *page) {
    add_row(page, "GPU busy", format_reading(round(page->figures->gpu_percent), "%").text);
    add_plot(page, &page->figures->gpu_percents, "%", PLOT_HEIGHT, INK_GPU);
}

static void add_limit(Page *page) {
    const Figures *figures = page->figures;
    Pen left = begin_row(page, TEXT_SIZE);
    Pen right = from_right(page, left);
    write_word(page, &left, INK_FAINT, "CPU");
    write_word(page, &left, INK_TEXT, format_reading(figures->cpu_ns, "ns").text);
    write_word(page, &right, INK_TEXT, format_reading(figures->gpu_ns, "ns").text);
    write_word(page, &right, INK_FAINT, "GPU");

    page->y += pixels(page, GAP);
    add_row(page, "Limited by", figures->limit ? figures->limit : UNKNOWN_READING);
}

static void add_passes(Page *page, int most) {
    const Figures *figures = page->figures;
    if (figures->pass_count == 0) {
        add_row(page, "Passes", UNKNOWN_READING);
    }
    for (size_t index = 0; index < figures->pass_count && index < (size_t)most; index++) {
        const PassFigure *pass = &figures->passes[index];
        page->y += index ? pixels(page, SMALL_GAP + 1) : 0;
        add_row(page, pass->name, format_reading(pass->gpu_ns, "ns").text);
        add_bar(page, PASS_BAR_HEIGHT, pass->gpu_ns / figures->passes[0].gpu_ns, INK_GPU);
    }
}

static void add_memory(Page *page) {
    const Figures *figures = page->figures;
    Formatted used = format_reading(figures->memory_bytes, "bytes");
    double share = figures->memory_bytes / figures->budget_bytes;
    if (!isfinite(share)) {
        add_row(page, "GPU memory", used.text);
        return;
    }

    char text[2 * sizeof used.text + 4];
    snprintf(text, sizeof text, "%s of %s", used.text,
             format_reading(figures->budget_bytes, "bytes").text);
    add_row(page, "GPU memory", text);
    add_bar(page, BAR_HEIGHT, share, share > 0.9 ? INK_ALERT : INK_MEMORY);
}

static void add_counters(Page *page, const char *pattern) {
    const Figures *figures = page->figures;
    int shown = 0;
    for (size_t index = 0; index < figures->counter_count; index++) {
        const CounterFigure *counter = &figures->counters[index];
        if (shown < MAX_COUNTERS_OF_PATTERN && fnmatch(pattern, counter->name, 0) == 0) {
            page->y += shown++ ? pixels(page, GAP) : 0;
            add_row(page, counter->name, format_reading(counter->value, counter->unit).text);
            add_plot(page, &counter->series, counter->unit, COUNTER_PLOT_HEIGHT, INK_COUNTER);
        }
    }
    if (!shown && !strpbrk(pattern, "*?[")) {
        add_row(page, pattern, "not sampled");
    }
}

static void add_item(Page *page, const HudItem *item) {
    switch (item->kind) {
    case ITEM_FPS:
        return add_fps(page);
    case ITEM_FRAME_TIME:
        return add_frame_time(page);
    case ITEM_GPU:
        return add_gpu(page);
    case ITEM_LIMIT:
        return add_limit(page);
    case ITEM_PASSES:
        return add_passes(page, item->count);
    case ITEM_MEMORY:
        return add_memory(page);
    case ITEM_COUNTER:
        return add_counters(page, item->pattern);
    }
}

// Lines break at the last space that fits.
static void add_message(Page *page, const char *message) {
    while (*message) {
        size_t length = text_fitting(message, MESSAGE_COLUMNS);
        const char *space = message[length] ? memrchr(message, ' ', length + 1) : NULL;
        length = space ? (size_t)(space - message) : length;

        char line[4 * MESSAGE_COLUMNS];
        snprintf(line, sizeof line, "%.*s", (int)length, message);
        Pen pen = begin_row(page, TEXT_SIZE);
        pen.room = page->right - page->left;
        write_word(page, &pen, INK_COUNTER, line);

        message += length + (space != NULL);
        page->y += pixels(page, *message ? SMALL_GAP + 1 : GAP);
    }
}

// Quarter steps, so that dragging a window's edge does not keep changing the text's size.
static double scale_of(const PanelContent *content) {
    double fitting = round(4.0 * content->window_height / WINDOW_HEIGHT_AT_SCALE_1) / 4;
    return content->settings->scale > 0 ? content->settings->scale
                                        : fmin(fmax(fitting, 1), LARGEST_HUD_SCALE);
}

void lay_out_panel(HudList *list, Atlas *atlas, const PanelContent *content) {
    if (atlas->is_full) {
        atlas_reset(atlas);
    }

    // The first quad is the background, whose size is known last.
    Page page = {{.list = list, .counts[HUD_PLAIN] = 1, .atlas = atlas},
                 content->figures,
                 .scale = scale_of(content)};
    page.y = page.left = pixels(&page, PADDING);
    page.right = page.left + pixels(&page, CONTENT_WIDTH);
    page.sketch.width = page.right + page.left;
    for (int index = 0; content->preset && index < content->preset->item_count; index++) {
        int top = page.y;
        add_item(&page, &content->preset->items[index]);
        page.y += page.y > top ? pixels(&page, GAP) : 0;
    }
    add_message(&page, content->message);

    const uint32_t *counts = page.sketch.counts;
    uint16_t width = (uint16_t)page.sketch.width;
    uint16_t height = (uint16_t)page.y;
    list->quads[HUD_PLAIN][0] = (HudQuad){.width = width, .height = height, .colour = INK_PANEL};
    list->panel = (HudPanel){
        .width = width,
        .height = height,
        .across = (uint32_t)content->settings->across,
        .down = (uint32_t)content->settings->down,
        .margin = (uint32_t)pixels(&page, MARGIN),
        .atlas_version = atlas->version,
        .atlas_rows = atlas->shelf_bottom,
        .quad_counts = {counts[HUD_GLYPHS] ? counts[HUD_PLAIN] : 0, counts[HUD_GLYPHS]},
    };
}
