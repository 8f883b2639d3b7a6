// The memory of two separate runs, matched by kind, name and the functions that made it.
#pragma once

#include "analysis/view.h"

// For view_ask() with a base, and so not in the registry. It takes --at, and the options of the
// `leaks` view that group and filter. The report must outlive neither model.
extern const View memory_runs_view;
