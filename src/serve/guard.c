#include "serve/guard.h"

#include "base/memory.h"
#include "base/parse.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/random.h>

bool make_token(char token[TOKEN_LENGTH + 1], Error *error) {
    unsigned char bytes[TOKEN_LENGTH / 2];
    if (getrandom(bytes, sizeof bytes, 0) != (ssize_t)sizeof bytes) {
        return fail(error, "cannot make a token: %s.", strerror(errno));
    }
    for (size_t index = 0; index < sizeof bytes; index++) {
        snprintf(token + 2 * index, 3, "%02x", bytes[index]);
    }
    return true;
}

static bool is_port_or_nothing(const char *text) {
    int64_t port;
    return !*text || (*text == ':' && parse_count(text + 1, &port));
}

static bool names_loopback(const char *host) {
    static const char *const names[] = {"127.0.0.1", "localhost", "[::1]"};
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        size_t length = strlen(names[index]);
        if (strncasecmp(host, names[index], length) == 0 && is_port_or_nothing(host + length)) {
            return true;
        }
    }
    return false;
}

static bool is_own_origin(const char *origin, const char *host) {
    return starts_with(origin, "http://") && strcasecmp(origin + strlen("http://"), host) == 0;
}

// Takes the same time wherever the two differ.
static bool is_token(const char *given, const char *token) {
    if (strlen(given) != TOKEN_LENGTH) {
        return false;
    }
    unsigned difference = 0;
    for (size_t index = 0; index < TOKEN_LENGTH; index++) {
        difference |= (unsigned char)(given[index] ^ token[index]);
    }
    return difference == 0;
}

bool guard_admits(Credentials credentials, const char *token, Error *error) {
    if (!credentials.host || !names_loopback(credentials.host)) {
        error_set_cause(error, "this server answers only as 127.0.0.1 or localhost.");
        return suggest(error, "From another machine, forward its port with ssh -L.");
    }
    if (credentials.origin && !is_own_origin(credentials.origin, credentials.host)) {
        return fail(error, "this server answers only its own page.");
    }
    if (!credentials.token || !is_token(credentials.token, token)) {
        error_set_cause(error, "the address has no token, or that of an earlier run.");
        return suggest(error, "Open the address that `strobo view` printed.");
    }
    return true;
}
