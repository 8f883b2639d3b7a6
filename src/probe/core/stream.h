// This process's stream of records to the recorder, shared by every API.
//
// Everything here is safe from any thread, preserves errno, and does nothing when there is no
// recorder. The child of a fork gets a stream of its own on first use.
#pragma once

#include "wire/channel.h"

// Connects on the first call. False if this process is not being recorded.
bool stream_open(void);

// The recorder's settings; the least detail when there is no recorder.
const Control *stream_control(void);

// How often to ask a driver for what changes by itself: its clock's drift, or a budget.
int64_t stream_polling_period(void);

// NULL when there is no recorder.
Channel *stream_channel(void);

// Room for a record, to be passed to ring_publish(). NULL, and counted as lost, if there is none.
// A record that is not `droppable` waits up to 100 ms for room, and a capture up to 2 s.
void *stream_claim(uint16_t type, size_t size, bool droppable);

void publish_row(TableId table, const void *row);

// As in publish(&(RetireRow){.object = id, .time_ns = clock_now()}).
#define publish(...) publish_row(TABLE_OF_ROW(__VA_ARGS__), __VA_ARGS__)

// Makes the calling thread wait for room with timing records too. Never on a hot path.
void stream_wait_for_room(bool waits);

Id new_id(void);

// The calling thread's id, which is defined on first use.
Id current_thread(void);

void count_loss(Loss loss, int64_t count);
void add_overhead(Overhead overhead, int64_t amount);

// Counts submissions from when they are made until their events are out. Those that a process
// leaves behind are reported as lost.
void count_in_flight(int64_t change);
