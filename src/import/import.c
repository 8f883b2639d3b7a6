#include "import/import.h"

#include "base/parse.h"
#include "import/chrome/chrome.h"
#include "import/frame_logs/frame_logs.h"
#include "import/rmv/rmv.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

// Also true of what cannot be read or is too short to tell, which the trace reader explains.
static bool is_for_trace_reader(int descriptor) {
    struct stat status;
    char magic[sizeof FILE_MAGIC - 1];
    if (descriptor < 0 || fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
        return true;
    }
    ssize_t size = pread(descriptor, magic, sizeof magic, 0);
    return size < 0 || memcmp(magic, FILE_MAGIC, (size_t)size) == 0;
}

static bool run_importer(Import *import) {
    const char *head = source_head(import->source);
    char first = head[strspn(head, " \t\r\n")];

    if (starts_with(head, RMV_OLD_MAGIC) || starts_with(head, RMV_NEW_MAGIC)) {
        return import_rmv(import);
    }
    if (starts_with(head, "B00P")) {
        return refuse_gpu_profiler_file(import);
    }
    return first == '{' || first == '[' ? import_chrome(import) : import_frame_log(import);
}

static bool convert(Import *import, int output) {
    import->writer = trace_writer_create(output);
    bool converted = run_importer(import);

    Error failure = {0};
    if (!trace_writer_close(import->writer, &failure) && converted) {
        error_set_cause(import->error, "cannot convert %s: %s", import->name, failure.cause);
        return suggest(import->error, "Set TMPDIR to a directory with more room.");
    }
    return converted;
}

static bool unpack_trace(Import *import, int output) {
    for (Block block; (block = source_next(import->source)).size;) {
        if (write(output, block.bytes, block.size) != (ssize_t)block.size) {
            error_set_cause(import->error, "there is no room to unpack %s.", import->name);
            return suggest(import->error, "Set TMPDIR to a directory with more room.");
        }
    }
    return true;
}

static Model *open_converted(Import *import) {
    int output = open_scratch_file(import->error);
    if (output < 0) {
        return NULL;
    }

    bool packed_trace = starts_with(source_head(import->source), FILE_MAGIC);
    bool converted = packed_trace ? unpack_trace(import, output) : convert(import, output);

    // A source that fails just ends, so its failure is the cause of whatever an importer says.
    if (!source_is_sound(import->source, import->error) || !converted) {
        close(output);
        return NULL;
    }
    return model_open_descriptor(output, import->name, import->error);
}

Model *import_open(const char *path, Progress *progress, Error *error) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (is_for_trace_reader(descriptor)) {
        if (descriptor >= 0) {
            close(descriptor);
        }
        return model_open(path, error);
    }

    Import import = {
        .name = path, .source = source_open(descriptor, path, progress), .error = error};
    Model *model = open_converted(&import);
    source_close(import.source);
    return model;
}
