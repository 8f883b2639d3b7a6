// Carries out requests, whoever made them. Nothing in a request is trusted.
#pragma once

#include "record/recording.h"

// Announces what it did. A REQUEST_LIST is its asker's to answer.
bool steer(Recording *recording, const Request *request, Error *error);

// Whether what is recorded now can reach a file. If not, `error` says why.
bool is_collecting(const Recording *recording, Error *error);

// NULL if the recording has no HUD.
const Guest *hud_guest(const Recording *recording);
