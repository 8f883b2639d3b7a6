// Prints the slowest frame of a trace.
#include <strobo/trace.h>

#include <inttypes.h>
#include <stdio.h>

int main(int count, char **words) {
    char message[512] = "usage: slowest-frame FILE";
    StroboTrace *trace = count == 2 ? strobo_trace_open(words[1], message, sizeof message) : NULL;
    if (!trace) {
        fprintf(stderr, "%s\n", message);
        return 2;
    }

    StroboRows *frames = strobo_rows_open(trace, "frame");
    int number = strobo_column(frames, "number");
    int duration = strobo_column(frames, "duration_ns");
    int64_t slowest = -1;
    int64_t longest_ns = 0;
    while (strobo_rows_next(frames)) {
        if (strobo_integer(frames, duration) > longest_ns) {
            slowest = strobo_integer(frames, number);
            longest_ns = strobo_integer(frames, duration);
        }
    }

    if (slowest < 0) {
        puts("no frames");
    } else {
        printf("frame %" PRId64 " took %.2f ms\n", slowest, (double)longest_ns / 1e6);
    }
    strobo_rows_close(frames);
    strobo_trace_close(trace);
    return 0;
}
