// The base set against the run that is being viewed.
#pragma once

#include "serve/exchange.h"

// Takes the options of `strobo compare`.
bool fill_comparison(Exchange *exchange, Report *report);
