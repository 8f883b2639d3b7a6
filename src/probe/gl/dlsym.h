// The two dlsym() functions beneath the probe's own. For both, the caller is the probe.
#pragma once

// The C library's.
void *plain_dlsym(void *handle, const char *name);

// The one that the program would call without us, which may be another tool's.
void *next_dlsym(void *handle, const char *name);
