// A trace's captured images, for the page.
#pragma once

#include "serve/exchange.h"

// A PNG file: ?id=ID[&channels=NAME][&exposure=STOPS][&side=PIXELS]
bool send_image(Exchange *exchange);

// ?id=ID&x=N&y=N
bool fill_texel(Exchange *exchange, Report *report);
