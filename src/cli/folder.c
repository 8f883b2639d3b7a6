#include "cli/folder.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

bool make_folder(const char *path, Error *error) {
    return mkdir(path, 0777) == 0 || errno == EEXIST ||
           fail(error, "cannot make %s: %s.", path, strerror(errno));
}
