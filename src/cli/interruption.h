// Lets a command undo its work when Ctrl+C, a hang-up or SIGTERM ends it. The process still dies of
// the signal. For a command with one thread.
#pragma once

// `undo` runs in a signal handler, and so may only make calls that are safe there.
void interruption_undo_with(void (*undo)(void *context), void *context);

// Between these two, while what `undo` reads is changing, a signal waits. A call that blocks there
// fails with EINTR.
void interruption_defer(void);
void interruption_allow(void);
