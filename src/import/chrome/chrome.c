#include "import/chrome/chrome.h"

#include "import/chrome/gathered.h"

#include <errno.h>

static bool finish(Gathered *gathered) {
    Import *import = gathered->import;
    if (fflush(gathered->records) != 0 || ferror(gathered->records)) {
        error_set_cause(import->error, "cannot convert %s: %s.", import->name, strerror(errno));
        return suggest(import->error, "Set TMPDIR to a directory with more room.");
    }
    if (gathered->record_count == 0 && !gathered->has_own_rows) {
        return fail(import->error, "%s holds no trace event with a duration or a value.",
                    import->name);
    }

    rewind(gathered->records);
    write_gathered(gathered);
    if (!gathered->has_own_rows) {
        trace_write_meta(import->writer, "imported_from", "%s",
                         gathered->launched.count ? "PyTorch profiler" : "Chrome JSON");
    }
    return true;
}

bool import_chrome(Import *import) {
    int descriptor = open_scratch_file(import->error);
    if (descriptor < 0) {
        return false;
    }
    Gathered gathered = {
        .import = import, .records = fdopen(descriptor, "w+"), .origin = INT64_MAX};
    if (!gathered.records) {
        out_of_memory();
    }

    bool imported = gather(&gathered) && finish(&gathered);

    fclose(gathered.records);
    array_free(&gathered.owners);
    array_free(&gathered.tracks);
    array_free(&gathered.launches);
    array_free(&gathered.annotations);
    map_free(&gathered.launch_places);
    map_free(&gathered.launched);
    map_free(&gathered.kernel_hashes);
    map_free(&gathered.collectives);
    map_free(&gathered.copy_states);
    return imported;
}
