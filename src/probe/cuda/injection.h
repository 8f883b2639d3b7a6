// When the probe starts to record CUDA. Safe from any thread.
#pragma once

// For each dlsym() of a name that begins with "cu". The driver announces its start only once, so if
// OpenCL started it, this is how the program's own first use of CUDA shows.
void cuda_note_lookup(const char *name);
