// Sorts any view's list by any column, the rows that a limit leaves out included.
#pragma once

#include "analysis/view.h"

// Applies --order to the report that the view has just given for this question.
bool order_lists(const View *view, const Question *question);
