// The folder that a command saves its files in.
#pragma once

#include "base/error.h"

// One that is there already will do. Its parent must exist.
bool make_folder(const char *path, Error *error);
