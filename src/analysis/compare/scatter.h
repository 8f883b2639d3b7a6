// How much whole runs differ, judged from one run a side. Few parts of a program change at once,
// so what the others moved by is noise.
#pragma once

#include "analysis/compare/subjects.h"

// The variance of the logarithm of a part's ratio; NaN if there are too few parts to tell.
double scatter_of_parts(const Subjects *subjects);
