#include "remote/link.h"

#include <endian.h>
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

typedef struct {
    uint32_t kind;
    uint32_t size;
} Header;

typedef struct {
    uint64_t outcome;
    uint64_t status;
    uint64_t process_count;
    uint64_t mismatched_probes;
    uint64_t event_count;
    uint64_t capture_count;
    char cause[1024];
    char cure[512];
} Ending;

bool write_whole(int descriptor, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count =
            TEMP_FAILURE_RETRY(write(descriptor, (const char *)bytes + done, size - done));
        if (count < 0) {
            return false;
        }
        done += (size_t)count;
    }
    return true;
}

static bool read_whole(int descriptor, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = TEMP_FAILURE_RETRY(read(descriptor, (char *)bytes + done, size - done));
        if (count <= 0) {
            return false;
        }
        done += (size_t)count;
    }
    return true;
}

bool link_send(int descriptor, LinkKind kind, const void *payload, size_t size) {
    Header header = {htole32(kind), htole32((uint32_t)size)};
    return write_whole(descriptor, &header, sizeof header) &&
           write_whole(descriptor, payload, size);
}

bool link_receive(int descriptor, LinkMessage *message) {
    Header header;
    if (!read_whole(descriptor, &header, sizeof header) ||
        le32toh(header.size) > LINK_MAX_PAYLOAD) {
        return false;
    }

    message->kind = (LinkKind)le32toh(header.kind);
    message->size = le32toh(header.size);
    message->payload[message->size] = '\0';
    return read_whole(descriptor, message->payload, message->size);
}

bool link_send_ending(int descriptor, const RecordResult *result, const Error *error) {
    Ending ending = {
        .outcome = htole64(result->outcome),
        .status = htole64((uint64_t)result->status),
        .process_count = htole64((uint64_t)result->process_count),
        .mismatched_probes = htole64((uint64_t)result->mismatched_probes),
        .event_count = htole64((uint64_t)result->event_count),
        .capture_count = htole64((uint64_t)result->capture_count),
    };
    snprintf(ending.cause, sizeof ending.cause, "%s", error->cause);
    snprintf(ending.cure, sizeof ending.cure, "%s", error->cure);
    return link_send(descriptor, LINK_ENDING, &ending, sizeof ending);
}

bool link_read_ending(const LinkMessage *message, RecordResult *result, Error *error) {
    Ending ending;
    memcpy(&ending, message->payload, sizeof ending);
    if (message->size != sizeof ending || le64toh(ending.outcome) > RECORD_DONE) {
        return false;
    }

    *result = (RecordResult){
        .outcome = (RecordOutcome)le64toh(ending.outcome),
        .status = (int)le64toh(ending.status),
        .process_count = (int64_t)le64toh(ending.process_count),
        .mismatched_probes = (int64_t)le64toh(ending.mismatched_probes),
        .event_count = (int64_t)le64toh(ending.event_count),
        .capture_count = (int64_t)le64toh(ending.capture_count),
    };
    error_set_cause(error, "%.*s", (int)sizeof ending.cause, ending.cause);
    error_set_cure(error, "%.*s", (int)sizeof ending.cure, ending.cure);
    return true;
}
