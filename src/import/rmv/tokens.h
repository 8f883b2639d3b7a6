// The tokens of all streams, in the order of their times. Tokens are packed bit fields, of which
// the first four bits give the type, and the type the length.
#pragma once

#include "import/rmv/container.h"

typedef enum {
    TOKEN_TIMESTAMP = 0,
    TOKEN_RESOURCE_UPDATE = 1,
    TOKEN_USERDATA = 4,
    TOKEN_BIND = 7,
    TOKEN_PAGE_REFERENCE = 9,
    TOKEN_MAP = 10,
    TOKEN_FREE = 11,
    TOKEN_ALLOCATE = 12,
    TOKEN_CREATE = 13,
    TOKEN_TIME_DELTA = 14,
    TOKEN_DESTROY = 15,
} TokenType;

typedef struct {
    const RmvStream *stream;
    const unsigned char *bytes;
    size_t size; // 0 at the stream's end
    TokenType type;
    uint64_t ticks;
} Token;

typedef struct {
    Array(Token) upcoming; // one for each stream
    uint64_t zero_ticks;
    uint64_t ticks_per_second; // 0 if no stream starts with its clock
    bool broken;               // a stream ended in an unknown token, or in the middle of one
} Tokens;

Tokens tokens_open(const RmvFile *file);
bool tokens_next(Tokens *tokens, Token *token);
void tokens_close(Tokens *tokens);

// Nanoseconds from the earliest stream's start.
int64_t tokens_time(const Tokens *tokens, uint64_t ticks);

static inline uint64_t token_bits(const Token *token, unsigned first, unsigned last) {
    return last / 8 < token->size ? bits_at(token->bytes, first, last) : 0;
}
