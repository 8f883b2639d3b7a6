// marks-flood CALM FLOOD: makes CALM zones at an easy pace, and says so. After a line of input, it
// makes FLOOD more as fast as it can, and says so again.
#include <strobo/strobo.h>

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void make_zones(long count, useconds_t pause) {
    for (long index = 1; index <= count; index++) {
        strobo_zone_end(strobo_zone_begin("drop"));
        if (pause && index % 500 == 0) {
            usleep(pause);
        }
    }
    puts("done");
    fflush(stdout);
}

int main(int count, char **words) {
    if (count != 3) {
        return EXIT_FAILURE;
    }
    make_zones(strtol(words[1], NULL, 10), 1000);
    getchar();
    make_zones(strtol(words[2], NULL, 10), 0);
    return EXIT_SUCCESS;
}
