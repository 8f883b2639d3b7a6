// Builds one message in the wire format of Protocol Buffers. Zero is an empty message.
#pragma once

#include "trace/columns.h"

void put_integer(Bytes *message, int field, int64_t value);
void put_fixed64(Bytes *message, int field, uint64_t value);
void put_double(Bytes *message, int field, double value);

// Puts nothing for NULL.
void put_text(Bytes *message, int field, const char *text);

// What is put between these two is a message within the message.
size_t open_message(Bytes *message, int field);
void close_message(Bytes *message, size_t opened);
