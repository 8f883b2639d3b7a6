// Asks the recorder for something, on the program's behalf. Safe from any thread.
#pragma once

#include "wire/request.h"

// Does not wait for it to be done. A capture or a detail applies to this process alone.
void send_request(const Request *request);
