// Adds the heatmap to an entry point of each file, as FILE.out: spirv-rewrite ENTRY FILE...
// Prints a line for each: "done", or why not.
#include "spirv/heatmap.h"

#include <stdio.h>

static Words load(const char *path) {
    Words words = {0};
    FILE *file = fopen(path, "re");
    for (uint32_t word; file && fread(&word, sizeof word, 1, file) == 1;) {
        array_add(&words, word);
    }
    if (!file || fclose(file) != 0) {
        exit(EXIT_FAILURE);
    }
    return words;
}

static void save(const char *source, const Words *words) {
    char path[4096];
    snprintf(path, sizeof path, "%s.out", source);
    FILE *file = fopen(path, "we");
    if (!file || fwrite(words->items, sizeof(uint32_t), words->count, file) != words->count ||
        fclose(file) != 0) {
        exit(EXIT_FAILURE);
    }
}

int main(int count, char **arguments) {
    HeatmapOptions options = {
        .entry = arguments[1],
        .plane_pointer = 0x123456789A0,
        .tile_size = 16,
        .tiles_per_side = 256,
        .may_test_early = true,
    };

    for (int index = 2; index < count; index++) {
        Words input = load(arguments[index]);
        Words output = {0};
        const char *obstacle = spirv_add_heatmap(input.items, input.count, &options, &output);
        if (!obstacle) {
            save(arguments[index], &output);
        }
        puts(obstacle ? obstacle : "done");
        array_free(&input);
        array_free(&output);
    }
}
