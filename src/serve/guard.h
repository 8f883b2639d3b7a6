// Who may be answered. Safe from any thread.
//
// Any local user, and any web page in the user's browser, can reach a loopback port. The token
// keeps both out. The Host check stops a name that was made to resolve here, and the Origin check
// stops other pages; neither looks at the port, which `ssh -L` may change.
#pragma once

#include "base/error.h"

enum {
    TOKEN_LENGTH = 32
};

bool make_token(char token[TOKEN_LENGTH + 1], Error *error);

// What a request says of itself; each may be NULL.
typedef struct {
    const char *host;
    const char *origin;
    const char *token;
} Credentials;

bool guard_admits(Credentials credentials, const char *token, Error *error);
