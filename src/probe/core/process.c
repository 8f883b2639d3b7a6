#include "probe/core/process.h"

#include "base/clock.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"
#include "wire/settings.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static Text command_line(void) {
    int file = open("/proc/self/cmdline", O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return 0;
    }
    char words[4096];
    ssize_t length = read(file, words, sizeof words);
    close(file);

    for (ssize_t index = 0; index < length; index++) {
        words[index] = words[index] ? words[index] : ' ';
    }
    return length > 0 ? intern_text_sized(words, (size_t)length - 1) : 0;
}

// A launcher script may have changed them since the recorder looked.
static void publish_driver_settings(void) {
    for (char **variable = environ; variable && *variable; variable++) {
        const char *equals = strchr(*variable, '=');
        if (equals && is_driver_setting(*variable)) {
            publish(&(PropertyRow){
                .object = OWN_PROCESS,
                .key = intern_format("env.%.*s", (int)(equals - *variable), *variable),
                .value = intern_text(equals + 1),
            });
        }
    }
}

void describe_process(void) {
    publish(&(ProcessRow){
        .id = OWN_PROCESS,
        .pid = getpid(),
        .name = intern_text(program_invocation_short_name),
        .command = command_line(),
        .start_ns = clock_now(),
        .end_ns = MISSING,
    });
    publish_driver_settings();
}
