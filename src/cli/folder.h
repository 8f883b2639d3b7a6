// The folder that a command saves its files in.
#pragma once

#include "cli/command.h"

#include <stdio.h>

#define FOLDER_OPTION                                    \
    {                                                    \
        .name = "output", .letter = 'o', .value = "DIR", \
        .help = "where the files go; made if need be"    \
    }

// What FOLDER_OPTION names. NULL, with the invocation's error set, if it was not given.
const char *chosen_folder(Invocation *invocation, const char *command);

// One that is there already will do. Its parent must exist.
bool make_folder(const char *path, Error *error);

// Closes a file that was `written` whole, and prints its path. NULL is one that did not open.
bool finish_saving(FILE *file, bool written, const char *path, Error *error);
