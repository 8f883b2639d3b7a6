// The viewer's web server, on the loopback interface. It answers on threads of its own, which
// have the models to themselves until the server stops.
#pragma once

#include "serve/site.h"

typedef struct Server Server;

// `second` is the same trace opened again, which lets two questions be answered at once.
// Port 0 takes any free one.
Server *server_start(Model *model, Model *second, uint16_t port, Error *error);

// Serves a second run, to compare the first with. Due before anyone is told the address.
void server_add_base(Server *server, Model *base);

// Says that the trace is still being recorded. Due before anyone is told the address.
void server_follow(Server *server, Steering steering);

// As site_prepare(), on the caller's thread. Not for a trace that is still being recorded.
void server_prepare(Server *server);

void server_stop(Server *server);

// What to open in a browser, token included.
const char *server_address(const Server *server);
