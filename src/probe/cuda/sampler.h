// CUPTI's PC sampling of one context. One thread at a time, for all samplers together.
//
// Functions that return a number give CUPTI's result: 0 for success.
#pragma once

typedef struct Sampler Sampler;

// Sets `*made`, unless it fails. The sampler starts out stopped.
int sampler_create(void *context, Sampler **made);

// Both wait for the context's work.
int sampler_start(Sampler *sampler);
void sampler_stop(Sampler *sampler);

// Publishes the samples that CUPTI has decoded so far.
void sampler_drain(Sampler *sampler);

// For a stopped sampler. Publishes what is left.
void sampler_destroy(Sampler *sampler);
