// Rewrites an entry point of each file, as FILE.out, and prints a line for each: "done", or why
// not.
//
//     spirv-rewrite WAYS ENTRY FILE...
//
// WAYS holds any of the words profile, heatmap, subgroups, partitions, wide and read-only.
#include "spirv/entry.h"
#include "spirv/heatmap.h"
#include "spirv/profile.h"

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

static SpvExecutionModel model_of(const Words *words, const char *entry) {
    SpvExecutionModel model = SpvExecutionModelMax;
    Module module;
    if (module_parse(&module, words->items, words->count)) {
        array_each (each, &module.instructions) {
            if (each->op == SpvOpEntryPoint && strcmp(operand_text(each, 3), entry) == 0) {
                model = entry_model(each);
            }
        }
    }
    module_free(&module);
    return model;
}

static ShaderSource source_of(const Words *words, const char *ways, const char *entry) {
    return (ShaderSource){
        .words = words->items,
        .count = words->count,
        .model = model_of(words, entry),
        .entry = entry,
        .has_subgroups = strstr(ways, "subgroups"),
        .fragment = {.keeps_coverage = true, .tests_only_read = strstr(ways, "read-only")},
    };
}

static const char *replace(Words *words, Rewritten rewritten) {
    array_free(words);
    *words = rewritten.words;
    return rewritten.obstacle;
}

static const char *rewrite(Words *words, const char *ways, const char *entry) {
    const char *obstacle = NULL;
    if (strstr(ways, "profile")) {
        ShaderSource source = source_of(words, ways, entry);
        ProfileOptions options = {.switch_address = 0x123456789A0,
                                  .places_address = 0x123456789B0,
                                  .logs_waves = true,
                                  .adds_wide = strstr(ways, "wide")};
        uint32_t slots;
        obstacle = replace(words, spirv_add_profile(&source, &options, &slots));
    }
    if (!obstacle && strstr(ways, "heatmap")) {
        ShaderSource source = source_of(words, ways, entry);
        HeatmapOptions options = {.plane_pointer = 0x123456789A0,
                                  .tile_size = 16,
                                  .plane_tiles = 256,
                                  .partitions = strstr(ways, "partitions")};
        source.model = SpvExecutionModelFragment;
        obstacle = replace(words, spirv_add_heatmap(&source, &options));
    }
    return obstacle;
}

int main(int count, char **arguments) {
    for (int index = 3; index < count; index++) {
        Words words = load(arguments[index]);
        const char *obstacle = rewrite(&words, arguments[1], arguments[2]);
        if (!obstacle) {
            save(arguments[index], &words);
        }
        puts(obstacle ? obstacle : "done");
        array_free(&words);
    }
}
