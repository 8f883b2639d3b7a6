// The page's files, which are part of the binary.
#pragma once

#include "serve/exchange.h"

bool send_index(Exchange *exchange);
bool send_script(Exchange *exchange);
bool send_style(Exchange *exchange);
