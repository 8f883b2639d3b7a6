#include "import/importer.h"

#include "base/arena.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

void import_notice(Import *import, const char *format, ...) {
    Arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_format_list(&arena, format, arguments);
    va_end(arguments);

    trace_write_notice(import->writer, 0, "import", message);
    arena_free(&arena);
}

void import_cut_short(Import *import, const char *what_is_lost) {
    LossRow loss = {.what = trace_text(import->writer, what_is_lost), .count = MISSING};
    trace_write(import->writer, &loss);
    trace_write_meta(import->writer, "cut_short", "yes");
}

int open_scratch_file(Error *error) {
    const char *folder = getenv("TMPDIR");
    folder = folder && *folder ? folder : "/tmp";

    Arena arena = {0};
    char *path = arena_format(&arena, "%s/strobo-import-XXXXXX", folder);
    int descriptor = mkostemp(path, O_CLOEXEC);
    if (descriptor >= 0) {
        unlink(path);
    } else {
        error_set_cause(error, "cannot make a temporary file in %s: %s.", folder, strerror(errno));
        error_set_cure(error, "Set TMPDIR to a directory that you can write to.");
    }
    arena_free(&arena);
    return descriptor;
}

bool refuse_unknown_file(Import *import) {
    error_set_cause(import->error, "%s is not a Strobo trace, nor a file that Strobo can import.",
                    import->name);
    return suggest(import->error, "It opens .strobo and .rmv files, PresentMon and MangoHud logs, "
                                  "and Chrome or PyTorch JSON traces.");
}

bool refuse_gpu_profiler_file(Import *import) {
    error_set_cause(import->error, "%s is a Radeon GPU Profiler file, which Strobo cannot read.",
                    import->name);
    return suggest(import->error, "Open it in that tool, or record with: strobo record -- PROGRAM");
}
