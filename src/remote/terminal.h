// A terminal that is there only to pass on Ctrl-C, so that it reaches every process of a program
// once, as it would from a keyboard.
#pragma once

#include <sys/types.h>

// A descriptor, or -1 where there are no terminals. The other two work without one, too.
int terminal_open(void);

// For a new child: starts a session, with the terminal as its own. Closes the descriptor.
void terminal_adopt(int terminal);

// The keyboard's signals go to the whole session, and others to its leader.
void terminal_signal(int terminal, pid_t leader, int number);
