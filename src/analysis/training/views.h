// The views of programs that compute, alone or as a job of several, as part of the list in
// analysis/view.h.
#pragma once

#define TRAINING_VIEWS(VIEW) \
    VIEW(operators)          \
    VIEW(idle)               \
    VIEW(ranks)
