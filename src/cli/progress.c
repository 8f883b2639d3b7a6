#include "cli/progress.h"

#include "base/clock.h"
#include "base/escape.h"

#include <string.h>
#include <unistd.h>

#define PATIENCE (300 * MILLISECOND)
#define INTERVAL (100 * MILLISECOND)

// Blanks rather than control sequences erase it, so that any terminal will do.
static struct {
    const char *doing;
    const char *subject;
    int64_t due_ns;
    int width;
} line;

static void show(double share) {
    if (clock_now() < line.due_ns) {
        return;
    }

    Arena arena = {0};
    const char *subject = escape_for_terminal(&arena, arena_format(&arena, "%.40s", line.subject));
    line.width = fprintf(stderr, "\rstrobo: %s %s: %3.0f%%", line.doing, subject, share * 100);
    line.due_ns = clock_now() + INTERVAL;
    arena_free(&arena);
}

Progress *progress_begin(const char *doing, const char *subject) {
    line.doing = doing;
    line.subject = basename(subject);
    line.due_ns = clock_now() + PATIENCE;
    return isatty(STDERR_FILENO) ? show : NULL;
}

void progress_end(void) {
    if (line.width > 0) {
        fprintf(stderr, "\r%*s\r", line.width, "");
    }
    line.width = 0;
}
