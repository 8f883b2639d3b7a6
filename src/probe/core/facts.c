#include "probe/core/facts.h"

#include "base/clock.h"
#include "base/hash.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"

#include <stdlib.h>

void publish_property(Id object, const char *key, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Text value = intern_format_list(format, arguments);
    va_end(arguments);

    publish(&(PropertyRow){.object = object, .key = intern_text(key), .value = value});
}

void publish_notice(NoticeTopic topic, const char *format, ...) {
    static const char *const topics[] = {"missing", "device lost"};

    va_list arguments;
    va_start(arguments, format);
    Text message = intern_format_list(format, arguments);
    va_end(arguments);

    uint64_t said = hash_add_number((uint64_t)message, topic);
    if (!is_interned(said)) {
        mark_interned(said);
        publish(&(NoticeRow){
            .process = OWN_PROCESS,
            .time_ns = clock_now(),
            .topic = intern_text(topics[topic]),
            .message = message,
        });
    }
}

void publish_software_notice(void) {
    const char *threads = getenv("LP_NUM_THREADS");
    if (!threads || strcmp(threads, "1") != 0) {
        publish_notice(NOTICE_MISSING, "This is a software driver. Set LP_NUM_THREADS=1 for steady "
                                       "times inside a frame.");
    }
}

Id publish_device(DeviceRow row) {
    row.id = row.id ? row.id : new_id();
    row.process = OWN_PROCESS;
    row.start_ns = clock_now();
    row.end_ns = MISSING;
    publish(&row);
    return row.id;
}

Id publish_heap(Id device, Text name, int64_t size) {
    HeapRow row = {.id = new_id(), .device = device, .name = name, .size = size};
    publish(&row);
    return row.id;
}

void publish_loss(const char *what, int64_t count) {
    publish(&(LossRow){.process = OWN_PROCESS, .what = intern_text(what), .count = count});
}

void publish_name(Id object, Text name) {
    if (object) {
        publish(&(RenameRow){.object = object, .time_ns = clock_now(), .name = name});
    }
}

void publish_retirement(Id object) {
    if (object) {
        publish(&(RetireRow){.object = object, .time_ns = clock_now()});
    }
}
