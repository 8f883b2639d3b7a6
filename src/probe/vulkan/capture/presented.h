// Copies what is presented, in a submission of our own between the program's work and its present.
#pragma once

#include "probe/vulkan/queue.h"

// If this frame is to be captured, points our copy of the info at a semaphore of ours, which
// follows the program's and the copy. Due inside the program's call on the queue.
void capture_presented(Queue *queue, VkPresentInfoKHR *info);
