// Pipeline statistics for each draw and dispatch, for --capture statistics.
#pragma once

#include "probe/vulkan/command_buffer.h"

enum {
    STATISTIC_COUNT = 8 // of a draw; a dispatch has one
};

// Around the open action's command. Both do nothing where no query may be active.
void statistics_begin(CommandBuffer *buffer);
void statistics_end(CommandBuffer *buffer);

// Takes a secondary's queries in among its primary's.
void statistics_inherit(Recording *primary, const Recording *secondary);

void statistics_reset(VkCommandBuffer commands, const Recording *recording);

// The readback needs room for STATISTIC_COUNT values for each of the recording's queries.
void statistics_copy(VkCommandBuffer commands, const Recording *recording, const Room *readback);

void statistics_publish(const EventRow *event, const uint64_t *values);
void statistics_free(Recording *recording);
