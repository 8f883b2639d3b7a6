// Runs one source on a made-up /proc and /sys, a step at a time.
//
//     counter-reader SOURCE_NUMBER ROOT PID...
//
// Each line of input is "follow", or the time at which to sample. Each is answered with a line of
// JSON that holds what was read.
#include "base/escape.h"
#include "counters/source.h"

#include <inttypes.h>

static void print_text(const char *text) {
    write_json_text(stdout, text ? text : "");
    putchar(',');
}

static void print_readings(Readings *readings) {
    printf("[[");
    array_each (sample, &readings->samples) {
        printf("%s[%" PRId64 ",", sample == readings->samples.items ? "" : ",", sample->process);
        print_text(sample->gpu);
        print_text(sample->name);
        print_text(sample->unit);
        printf("%" PRId64 ",%" PRId64 ",%.17g]", sample->time_ns, sample->duration_ns,
               sample->value);
    }
    printf("],[");
    array_each (complaint, &readings->complaints) {
        print_text(complaint->cause);
        print_text(complaint->cure);
    }
    puts("\"\"]]");
    fflush(stdout);
    readings->samples.count = readings->complaints.count = 0;
}

int main(int count, char **words) {
    const Source *const *source = counter_sources;
    while ((*source)->id != strtoul(words[1], NULL, 10)) {
        source++;
    }
    Subjects subjects = {0};
    for (int index = 3; index < count; index++) {
        pid_t pid = (pid_t)strtol(words[index], NULL, 10);
        array_add(&subjects, (Subject){.process = pid, .pid = pid});
    }

    CounterOptions options = {0};
    Meter meter = meter_make(*source, &options, words[2]);
    for (char line[64]; fgets(line, sizeof line, stdin);) {
        if (strcmp(line, "follow\n") == 0) {
            meter.source->follow(&meter, &subjects);
        } else {
            meter.source->sample(&meter, strtoll(line, NULL, 10));
        }
        print_readings(&meter.readings);
    }

    meter.source->close(&meter);
    meter_free(&meter);
    array_free(&subjects);
    return 0;
}
