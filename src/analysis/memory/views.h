// The views about memory, as part of the list in analysis/view.h.
#pragma once

#define MEMORY_VIEWS(VIEW)
