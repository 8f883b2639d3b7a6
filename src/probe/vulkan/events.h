// Walks the logs of a submission with its results, and publishes the events.
#pragma once

#include "probe/vulkan/submission.h"

// Due in the order of submission, under the queue's `collecting` lock.
void publish_events(const Submission *submission);
