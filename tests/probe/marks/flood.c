// Says when it is being recorded. After a line of input, makes ZONES zones as fast as it can and
// says so: marks-flood ZONES
#include <strobo/strobo.h>

#include <stdio.h>
#include <stdlib.h>

static void make_zones(long count) {
    for (long index = 0; index < count; index++) {
        strobo_zone_end(strobo_zone_begin("drop"));
    }
    puts("done");
    fflush(stdout);
}

int main(int count, char **words) {
    make_zones(1);
    getchar();
    make_zones(strtol(words[count - 1], NULL, 10));
    return 0;
}
