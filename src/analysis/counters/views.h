// The views of the `counter` table, as part of the list in analysis/view.h.
#pragma once

#define COUNTER_VIEWS(VIEW) \
    VIEW(counters)          \
    VIEW(counter_series)
