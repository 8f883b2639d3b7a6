// Stands in for libFuzzer in ordinary builds: runs a target on each file, and on copies that a
// seeded generator has damaged. The input of a run that fails is left in last-input.
//
//     fuzz-TARGET COUNT FILE...
#include "fuzz/target.h"

#include <stdio.h>

static uint64_t draw(uint64_t limit) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (state >> 24) % limit;
}

static Bytes load(const char *path) {
    Bytes bytes = {0};
    FILE *file = fopen(path, "re");
    for (int next; file && (next = getc(file)) != EOF;) {
        array_add(&bytes, (unsigned char)next);
    }
    if (!file || fclose(file) != 0 || bytes.count < 16) {
        abort();
    }
    return bytes;
}

static void damage(Bytes *bytes) {
    static const uint64_t extremes[] = {0, 1, UINT32_MAX, INT64_MAX, INT64_MIN, UINT64_MAX};
    size_t place = draw(bytes->count - sizeof *extremes);
    size_t other = draw(bytes->count - sizeof *extremes);

    switch (draw(8)) {
    case 0:
        bytes->count = (size_t)larger((int64_t)place, 16);
        break;
    case 1:
    case 2:
        memmove(bytes->items + place, bytes->items + other, 1 + draw(sizeof *extremes));
        break;
    case 3:
    case 4:
        memcpy(bytes->items + place / 4 * 4, &extremes[draw(COUNT_OF(extremes))], sizeof *extremes);
        break;
    default:
        bytes->items[place] ^= 1 << draw(8);
    }
}

// In a block of just its size, so that a sanitizer sees a read past the end.
static void try_input(const Bytes *bytes) {
    FILE *kept = fopen("last-input", "we");
    if (!kept || fwrite(bytes->items, 1, bytes->count, kept) != bytes->count || fclose(kept) != 0) {
        abort();
    }

    uint8_t *exact = memcpy(allocate(bytes->count, 1), bytes->items, bytes->count);
    LLVMFuzzerTestOneInput(exact, bytes->count);
    free(exact);
}

int main(int count, char **words) {
    long runs = 0;
    for (int index = 2; index < count; index++) {
        Bytes original = load(words[index]);
        for (long run = 0; run <= atol(words[1]); run++, runs++) {
            Bytes copy = {0};
            array_append(&copy, original.items, original.count);
            for (uint64_t left = run ? 1 + draw(4) : 0; left; left--) {
                damage(&copy);
            }
            try_input(&copy);
            array_free(&copy);
        }
        array_free(&original);
    }
    printf("%ld runs\n", runs);
    return EXIT_SUCCESS;
}
