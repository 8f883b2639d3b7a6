#include "cli/outputs.h"

#include "cli/interruption.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Safe in a signal handler.
static void undo(void *context) {
    Outputs *outputs = context;
    array_each (output, &outputs->files) {
        output_abandon(output);
    }
    if (outputs->made_folder) {
        rmdir(outputs->made_folder);
    }
}

void outputs_begin(Outputs *outputs, Invocation *invocation, const char *content) {
    *outputs = (Outputs){.invocation = invocation, .content = content};
    interruption_undo_with(undo, outputs);

    // A limit on file size is then an error like any other, and no draft is left behind.
    signal(SIGXFSZ, SIG_IGN);
}

void outputs_make_folder(Outputs *outputs, const char *path) {
    interruption_defer();
    outputs->made_folder = mkdir(path, 0777) == 0 ? path : NULL;
    interruption_allow();
}

Output *outputs_open(Outputs *outputs, const char *path) {
    Invocation *invocation = outputs->invocation;
    Output output;

    interruption_defer();
    bool opened = output_open(&output, &invocation->arena, path, NULL, &invocation->error);
    if (opened) {
        array_add(&outputs->files, output);
    }
    interruption_allow();
    return opened ? array_last(&outputs->files) : NULL;
}

static bool commit(Outputs *outputs) {
    bool placed = true;
    array_each (output, &outputs->files) {
        const char *wanted = output->path;
        output_commit(output);
        if (output->path != wanted) {
            placed = fail(&outputs->invocation->error, "cannot replace %s: %s. The %s is in %s.",
                          wanted, strerror(errno), outputs->content, output->path);
        }
    }
    return placed;
}

bool outputs_finish(Outputs *outputs, bool written) {
    interruption_defer();
    bool placed = written && commit(outputs);
    if (!written) {
        undo(outputs);
    }

    array_free(&outputs->files);
    interruption_undo_with(NULL, NULL);
    interruption_allow();
    return placed;
}
