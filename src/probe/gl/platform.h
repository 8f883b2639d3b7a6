// The calls of EGL and GLX, other than those about contexts. Safe from any thread.
#pragma once

#include "probe/gl/context.h"

// False if the call just passes through. Otherwise platform_leave() is due.
bool platform_enter(Id *enclosing);
void platform_leave(Id enclosing);

CallRow begin_swap(const char *command, uintptr_t surface);
void end_swap(CallRow *call, uintptr_t surface, bool succeeded);

// For KMS. The call has no id if the flip is a driver's, or if something else ends frames.
CallRow begin_flip(const char *command);
void end_flip(CallRow *call, uint32_t crtc, bool succeeded);

CallRow begin_platform_wait(const char *command, bool blocks);
void end_platform_wait(CallRow *call);

void surface_bound(uintptr_t surface);
void surface_destroyed(uintptr_t surface);

// For the child of a fork.
void forget_surfaces(void);
