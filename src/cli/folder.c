#include "cli/folder.h"

#include "base/escape.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

const char *chosen_folder(Invocation *invocation, const char *command) {
    const char *path = argument_text(&invocation->arguments, "output");
    if (!path) {
        error_set_cause(&invocation->error, "%s needs a directory to write to: -o DIR.", command);
    }
    return path;
}

bool make_folder(const char *path, Error *error) {
    return mkdir(path, 0777) == 0 || errno == EEXIST ||
           fail(error, "cannot make %s: %s.", path, strerror(errno));
}

bool finish_saving(FILE *file, bool written, const char *path, Error *error) {
    if (!file || fclose(file) != 0 || !written) {
        return fail(error, "cannot write %s: %s.", path, strerror(errno));
    }

    Arena arena = {0};
    puts(escape_for_terminal(&arena, path));
    arena_free(&arena);
    return true;
}
