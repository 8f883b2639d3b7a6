// Carries out requests, whoever made them. Nothing in a request is trusted.
#pragma once

#include "record/recording.h"

// Announces what it did. A REQUEST_LIST is its asker's to answer.
bool steer(Recording *recording, const Request *request, Error *error);
