// What a workstation and the machine that records for it say over ssh's standard input and output.
// Nothing else of ssh is used, so any server will do, and the user logs in once.
//
// The relay on that machine begins with LINK_GREETING, which may follow whatever its shell prints.
// After that both sides send messages: a kind and a size, of 32 bits each, and that many bytes.
// Numbers are little-endian. The program's standard error travels as ssh's own.
//
// One thread at a time.
#pragma once

#include "record/record.h"

#define LINK_GREETING "\001strobo relay 1\n"

enum {
    LINK_MAX_PAYLOAD = 60 << 10
};

typedef enum {
    // To the relay. The next input waits for LINK_INPUT_TAKEN, so that a program which reads
    // nothing cannot hold up a signal.
    LINK_INPUT,   // for the program; an empty one ends its input
    LINK_SIGNAL,  // its number, in one byte
    LINK_REQUEST, // a Request, which the next LINK_REPLY answers

    // To the workstation.
    LINK_INPUT_TAKEN,
    LINK_OUTPUT,  // of the program
    LINK_STARTED, // the program runs
    LINK_NEWS,    // a sentence for the user
    LINK_REPLY,
    LINK_FILE, // the path of the file that the next bytes are added to
    LINK_FILE_BYTES,
    LINK_ENDING, // the last message
} LinkKind;

typedef struct {
    LinkKind kind;
    size_t size;
    char payload[LINK_MAX_PAYLOAD + 1]; // terminated
} LinkMessage;

// Both wait until the whole message has passed, and are false if the link is broken.
bool link_send(int descriptor, LinkKind kind, const void *payload, size_t size);
bool link_receive(int descriptor, LinkMessage *message);

// How the recording went. What concerns files is left to the workstation.
bool link_send_ending(int descriptor, const RecordResult *result, const Error *error);
bool link_read_ending(const LinkMessage *message, RecordResult *result, Error *error);

// Sets errno if it fails.
bool write_whole(int descriptor, const void *bytes, size_t size);
