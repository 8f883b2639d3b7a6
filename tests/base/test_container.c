// Limits on memory, in made-up trees of /proc and /sys.
#include "support/unit.h"

#include "base/container.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    const char *path;
    const char *text;
} File;

static void plant(const char *root, File file) {
    char path[256];
    snprintf(path, sizeof path, "%s/%s", root, file.path);
    for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, 0700);
    }

    FILE *output = fopen(path, "we");
    assert_non_null(output);
    fputs(file.text, output);
    fclose(output);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static int64_t limit_among(const File *files) {
    char root[] = "/tmp/strobo-container-XXXXXX";
    assert_non_null(mkdtemp(root));
    for (const File *file = files; file->path; file++) {
        plant(root, *file);
    }

    int64_t limit = container_memory_limit(root);
    nftw(root, remove_entry, 8, FTW_DEPTH);
    return limit;
}

TEST(a_group_above_may_be_the_tightest) {
    const File files[] = {
        {"proc/self/cgroup", "0::/games/slow/run\n"},
        {"sys/fs/cgroup/games/slow/run/memory.max", "max\n"},
        {"sys/fs/cgroup/games/slow/memory.max", "3000\n"},
        {"sys/fs/cgroup/games/memory.max", "2000\n"},
        {"sys/fs/cgroup/game/memory.max", "1000\n"},
        {0},
    };
    assert_int_equal(limit_among(files), 2000);
}

TEST(a_container_finds_its_limit_at_the_mount_of_the_first_version) {
    const File files[] = {
        {"proc/self/cgroup", "5:pids:/other\n4:memory:/docker/abc\n0::/\n"},
        {"sys/fs/cgroup/memory/memory.limit_in_bytes", "8589934592\n"},
        {"sys/fs/cgroup/memory/other/memory.limit_in_bytes", "1000\n"},
        {0},
    };
    assert_int_equal(limit_among(files), INT64_C(8) << 30);
}

TEST(without_groups_or_limits_there_is_none) {
    const File unlimited[] = {
        {"proc/self/cgroup", "0::/\n"}, {"sys/fs/cgroup/memory.max", "max\n"}, {0}};
    assert_int_equal(limit_among(unlimited), INT64_MAX);
    assert_int_equal(limit_among((const File[]){{0}}), INT64_MAX);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_group_above_may_be_the_tightest),
        cmocka_unit_test(a_container_finds_its_limit_at_the_mount_of_the_first_version),
        cmocka_unit_test(without_groups_or_limits_there_is_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
