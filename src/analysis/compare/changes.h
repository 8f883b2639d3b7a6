// How each subject differs between the sides, and how sure that is.
#pragma once

#include "analysis/compare/subjects.h"

typedef enum {
    OUTCOME_SAME,    // within the noise
    OUTCOME_UNKNOWN, // too few samples to know the noise
    OUTCOME_MORE,
    OUTCOME_LESS,
    OUTCOME_MAYBE_MORE, // beyond the noise within runs, but other parts moved as much
    OUTCOME_MAYBE_LESS,
    OUTCOME_APPEARED,
    OUTCOME_VANISHED,
} Outcome;

// What is not known is NaN. Shares are of the base: 0.1 is 10% more.
typedef struct {
    const Subject *subject;
    Outcome outcome;
    double means[SIDES];
    double weight; // what the base spends on it in a frame, or else in the run
    double effect; // what the new side spends more

    double share;
    double low; // the intervals of all subjects hold together, 99 times in 100
    double high;
    double ceiling; // on its own, the share is below this 95 times in 100
} Change;

typedef Array(Change) Changes;

// Ranked by the size of their effect. The caller frees them, before the subjects.
Changes find_changes(const Subjects *subjects);

static inline bool is_timed(const Subject *subject) {
    return subject->kind <= SUBJECT_OVERALL;
}
