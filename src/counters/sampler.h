// Runs one source at its rate. One that may block gets a thread of its own, so that a slow driver
// delays nothing but its own samples.
//
// These functions are for one thread, and only the first and sampler_stop() ever wait.
#pragma once

#include "counters/source.h"

typedef struct Sampler Sampler;

// NULL if no thread can be made. A source that the options name is given some seconds to get ready,
// so that it sees the program from its start.
Sampler *sampler_start(const Source *source, const CounterOptions *options);

void sampler_follow(Sampler *sampler, const Subjects *subjects);

// From its next turn on, a source that the options do not name rests so long at least between two.
void sampler_set_rest(Sampler *sampler, int64_t rest_ns);

// Due every few milliseconds. Gives a source without a thread its turn.
void sampler_tick(Sampler *sampler);

// Replaces `readings` with what has been read since the last time. Texts last as the sampler does.
void sampler_take(Sampler *sampler, Readings *readings);

// Closes the source, after a last sample if it has a thread. False if it is stuck in its driver.
bool sampler_stop(Sampler *sampler);

// Only for one that has stopped.
void sampler_free(Sampler *sampler);
