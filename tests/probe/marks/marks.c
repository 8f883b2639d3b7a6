// Uses all of strobo.h, and no GPU. It is valid C and C++.
#include "strobo/strobo.h"

#include <stdio.h>

int main(void) {
    strobo_range kept = strobo_range_create(0, 0, 4096, "kept");
    for (int frame = 0; frame < 3; frame++) {
        {
            STROBO_ZONE("update");
            STROBO_ZONE("physics");
            strobo_range_destroy(strobo_range_create(0, 4096, 512, "scratch"));
        }
        strobo_zone_end(strobo_zone_begin("draw"));
        strobo_frame();
    }

    strobo_snapshot("done");
    puts(kept ? "recorded" : "alone");
    return 0;
}
