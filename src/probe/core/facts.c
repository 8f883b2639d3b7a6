#include "probe/core/facts.h"

#include "base/clock.h"
#include "base/hash.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"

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
