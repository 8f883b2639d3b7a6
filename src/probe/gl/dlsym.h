// The dynamic linker's functions beneath the probe's dlsym(). For all, the caller is the probe.
#pragma once

// The C library's.
void *plain_dlsym(void *handle, const char *name);

// The C library's too. RenderDoc's answers for a GL library with itself.
void *plain_dlopen(const char *path, int flags);

// The one that the program would call without us, which may be another tool's.
void *next_dlsym(void *handle, const char *name);
