// Opens any file that Strobo understands, known by its content and never by its name.
#pragma once

#include "base/progress.h"
#include "model/model.h"

// A trace is opened in place. Another tool's file is first converted to a trace that has no name,
// in $TMPDIR, and that goes when the model is closed. Safe from any thread.
Model *import_open(const char *path, Progress *progress, Error *error);
