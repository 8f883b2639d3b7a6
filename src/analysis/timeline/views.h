// The views that are bounded by a stretch of time and a resolution, as part of the list in
// analysis/view.h.
#pragma once

#define TIMELINE_VIEWS(VIEW) \
    VIEW(overview)           \
    VIEW(stretch)            \
    VIEW(timeline)           \
    VIEW(links)
