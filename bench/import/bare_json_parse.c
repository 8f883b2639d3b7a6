// The baseline for importing: parses a JSON file with the same library, and keeps nothing.
#include <stdbool.h>
#include <stdio.h>
#include <yajl/yajl_parse.h>

int main(int count, char **words) {
    static unsigned char block[1 << 20];
    FILE *file = count == 2 ? fopen(words[1], "r") : NULL;
    if (!file) {
        fputs("usage: bare-json-parse FILE\n", stderr);
        return 2;
    }

    yajl_handle parser = yajl_alloc(NULL, NULL, NULL);
    yajl_config(parser, yajl_dont_validate_strings, true);
    bool parsed = true;
    for (size_t size; parsed && (size = fread(block, 1, sizeof block, file));) {
        parsed = yajl_parse(parser, block, size) == yajl_status_ok;
    }
    yajl_free(parser);
    fclose(file);
    return !parsed;
}
