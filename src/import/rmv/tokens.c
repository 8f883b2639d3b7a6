#include "import/rmv/tokens.h"

#include "base/clock.h"
#include "import/rmv/resources.h"

enum {
    TICKS_PER_UNIT = 32
};

// 0 for an unknown token. `rest` reaches to the stream's end.
static size_t measure(const Token *rest) {
    static const unsigned char sizes[16] = {12, 14, 0, 18, 4, 2, 8, 17, 6, 10, 8, 7, 12, 7, 1, 5};
    switch (rest->type) {
    case TOKEN_USERDATA:
        return sizes[rest->type] + token_bits(rest, 12, 31);
    case TOKEN_TIME_DELTA:
        return sizes[rest->type] + token_bits(rest, 4, 6);
    case TOKEN_CREATE:
        return creation_size(rest);
    default:
        return sizes[rest->type];
    }
}

static uint64_t time_of(const Token *token, uint64_t previous) {
    switch (token->type) {
    case TOKEN_TIMESTAMP:
        return token_bits(token, 4, 63) * TICKS_PER_UNIT;
    case TOKEN_TIME_DELTA:
        return token->size > 1
                   ? previous + token_bits(token, 8, token->size * 8 - 1) * TICKS_PER_UNIT
                   : previous;
    case TOKEN_RESOURCE_UPDATE:
    case TOKEN_PAGE_REFERENCE:
        return previous;
    default:
        return previous + token_bits(token, 4, 7) * TICKS_PER_UNIT;
    }
}

static void advance(Tokens *tokens, Token *token) {
    const Bytes *stream = &token->stream->tokens;
    token->bytes += token->size;
    token->size = (size_t)(stream->items + stream->count - token->bytes);
    if (token->size == 0) {
        return;
    }

    token->type = (TokenType)token_bits(token, 0, 3);
    size_t size = measure(token);
    token->size = size <= token->size ? size : 0;
    token->ticks = time_of(token, token->ticks);
    tokens->broken |= token->size == 0;
}

Tokens tokens_open(const RmvFile *file) {
    Tokens tokens = {.zero_ticks = UINT64_MAX};
    array_each (stream, &file->streams) {
        Token first = {.stream = stream, .bytes = stream->tokens.items};
        advance(&tokens, &first);
        array_add(&tokens.upcoming, first);

        if (first.size && first.type == TOKEN_TIMESTAMP && first.ticks < tokens.zero_ticks) {
            tokens.zero_ticks = first.ticks;
            tokens.ticks_per_second = token_bits(&first, 64, 95);
        }
    }
    return tokens;
}

bool tokens_next(Tokens *tokens, Token *token) {
    Token *earliest = NULL;
    array_each (candidate, &tokens->upcoming) {
        if (candidate->size && (!earliest || candidate->ticks < earliest->ticks)) {
            earliest = candidate;
        }
    }

    if (earliest) {
        *token = *earliest;
        advance(tokens, earliest);
    }
    return earliest;
}

void tokens_close(Tokens *tokens) {
    array_free(&tokens->upcoming);
}

int64_t tokens_time(const Tokens *tokens, uint64_t ticks) {
    uint64_t elapsed = ticks > tokens->zero_ticks ? ticks - tokens->zero_ticks : 0;
    uint64_t seconds = elapsed / tokens->ticks_per_second;
    uint64_t fraction = elapsed % tokens->ticks_per_second * SECOND / tokens->ticks_per_second;
    return seconds < INT64_MAX / SECOND ? (int64_t)(seconds * SECOND + fraction) : INT64_MAX;
}
