// The viewer's web server, on the loopback interface. It answers on one thread of its own, which
// has the model to itself until the server stops.
#pragma once

#include "model/model.h"

typedef struct Server Server;

// Port 0 takes any free one.
Server *server_start(Model *model, uint16_t port, Error *error);
void server_stop(Server *server);

// What to open in a browser, token included.
const char *server_address(const Server *server);
