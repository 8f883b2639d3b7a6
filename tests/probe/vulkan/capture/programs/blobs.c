// Writes blobs of a trace to files named by their hashes: trace-blobs FILE HASH...
#include "trace/reader.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>

static bool save(const char *path, const Bytes *bytes) {
    FILE *file = fopen(path, "we");
    bool written = file && fwrite(bytes->items, 1, bytes->count, file) == bytes->count;
    return file && fclose(file) == 0 && written;
}

int main(int count, char **words) {
    Error error;
    Bytes bytes = {0};
    Trace *trace = trace_open(open(words[1], O_RDONLY | O_CLOEXEC), words[1], &error);
    if (!trace) {
        return EXIT_FAILURE;
    }

    bool saved = true;
    for (int index = 2; saved && index < count; index++) {
        saved = trace_read_blob(trace, strtoull(words[index], NULL, 16), &bytes) &&
                save(words[index], &bytes);
    }

    array_free(&bytes);
    trace_close(trace);
    return saved ? EXIT_SUCCESS : EXIT_FAILURE;
}
