// Chrome's JSON trace format, with the GPU events of PyTorch's profiler (Kineto) and the rows of
// Strobo's own export.
//
// Events come in any order, and a kernel's row needs the trace's start, its launch and the ranges
// around that. So the JSON is parsed once, into small records in a temporary file, and the rows are
// written from those.
#pragma once

#include "import/importer.h"

bool import_chrome(Import *import);
