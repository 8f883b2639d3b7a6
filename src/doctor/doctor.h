// Finds out what Strobo can capture on this machine.
#pragma once

#include "analysis/report.h"

// Adds the `checks` table. Each examination runs in a process of its own, because it loads drivers,
// and a broken driver is just what the user may be asking about.
void examine_machine(Report *report);

// For the examinations: one row. `advice` is given only if the ability is lacking.
void finding(const char *subject, const char *ability, bool present, const char *detail,
             const char *advice);

typedef struct {
    const char *name;
    void (*examine)(void);
} Examination;

// Ends with NULL. Each file examinations/NAME.c defines `const Examination NAME_examination`.
extern const Examination *const examinations[];
