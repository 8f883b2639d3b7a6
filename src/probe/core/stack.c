#include "probe/core/stack.h"

Id current_stack(void) {
    return 0;
}
