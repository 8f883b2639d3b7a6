#include "import/source.h"

#include "base/memory.h"
#include "base/parse.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

enum {
    BLOCK_SIZE = 1 << 20,

    // Real traces pack 10 to 40 times smaller, and gzip's own limit is 1,032.
    MAX_EXPANSION = 300,
    EXPANSION_GRACE = 16 << 20,
};

struct Source {
    gzFile file;
    const char *name;
    Progress *progress;
    off_t file_size;

    Block head;
    bool head_taken;
    bool cut;
    Error failure;

    bool wide;
    iconv_t narrowing;
    size_t carried; // bytes of half a character, at the start of `raw`

    char raw[BLOCK_SIZE + 1];
    char narrowed[BLOCK_SIZE * 2];
};

static void check_state(Source *source) {
    int code;
    gzerror(source->file, &code);
    source->cut = code == Z_BUF_ERROR;

    z_off_t unpacked = gztell(source->file);
    if (code != Z_OK && !source->cut) {
        error_set_cause(&source->failure, "cannot read %s: %s.", source->name,
                        code == Z_ERRNO ? strerror(errno) : "its gzip data is damaged");
    } else if (unpacked > EXPANSION_GRACE && unpacked / MAX_EXPANSION > gzoffset(source->file)) {
        error_set_cause(&source->failure, "%s expands more than %d times, which is the limit.",
                        source->name, MAX_EXPANSION);
        error_set_cure(&source->failure, "If it is a real trace, unpack it with gunzip first.");
    }
}

static Block read_raw(Source *source) {
    int size = gzread(source->file, source->raw + source->carried, BLOCK_SIZE - source->carried);
    check_state(source);
    if (source->progress) {
        source->progress((double)gzoffset(source->file) / (double)source->file_size);
    }

    size_t kept = size > 0 && !*source->failure.cause ? source->carried + (size_t)size : 0;
    source->raw[kept] = '\0';
    return (Block){source->raw, kept};
}

static Block narrow(Source *source, Block raw) {
    char *input = (char *)raw.bytes;
    char *output = source->narrowed;
    size_t room = sizeof source->narrowed - 1;
    if (iconv(source->narrowing, &input, &raw.size, &output, &room) == (size_t)-1 &&
        errno != EINVAL) {
        error_set_cause(&source->failure, "%s starts as UTF-16 text, but is not.", source->name);
        output = source->narrowed;
    }

    memmove(source->raw, input, raw.size);
    source->carried = raw.size;
    *output = '\0';
    return (Block){source->narrowed, (size_t)(output - source->narrowed)};
}

static Block read_head(Source *source) {
    Block head = read_raw(source);
    if (starts_with(head.bytes, "\xEF\xBB\xBF")) {
        return (Block){head.bytes + 3, head.size - 3};
    }
    if (starts_with(head.bytes, "\xFF\xFE") || starts_with(head.bytes, "\xFE\xFF")) {
        source->narrowing = iconv_open("UTF-8", "UTF-16");
        source->wide = source->narrowing != (iconv_t)-1;
    }
    return source->wide ? narrow(source, head) : head;
}

Source *source_open(int descriptor, const char *name, Progress *progress) {
    Source *source = allocate(1, sizeof *source);
    struct stat status;
    source->file_size = fstat(descriptor, &status) == 0 && status.st_size ? status.st_size : 1;
    source->name = name;
    source->progress = progress;
    source->file = gzdopen(descriptor, "rb");
    if (!source->file) {
        out_of_memory();
    }

    source->head = read_head(source);
    return source;
}

void source_close(Source *source) {
    if (source->wide) {
        iconv_close(source->narrowing);
    }
    gzclose(source->file);
    free(source);
}

const char *source_head(const Source *source) {
    return source->head.bytes;
}

Block source_next(Source *source) {
    if (!source->head_taken) {
        source->head_taken = true;
        return source->head;
    }
    if (source->cut || *source->failure.cause) {
        return (Block){"", 0};
    }
    Block raw = read_raw(source);
    return source->wide ? narrow(source, raw) : raw;
}

bool source_is_cut(const Source *source) {
    return source->cut;
}

bool source_is_sound(const Source *source, Error *error) {
    if (*source->failure.cause) {
        *error = source->failure;
    }
    return !*source->failure.cause;
}
