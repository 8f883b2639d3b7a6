// The views that look inside shaders, as part of the list in analysis/view.h.
#pragma once

#define CODE_VIEWS(VIEW) \
    VIEW(shaders)        \
    VIEW(code)           \
    VIEW(occupancy)      \
    VIEW(waves)          \
    VIEW(wave)           \
    VIEW(limiters)       \
    VIEW(rays)
