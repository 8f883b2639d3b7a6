// What a linked program takes in, as the state of its pipeline. For the thread on which the context
// is current.
#pragma once

#include "probe/gl/driver.h"

#include <stdint.h>

// Defines the state with that hash. Waits for the link, as a use of the program does.
void describe_program(const Driver *driver, GLuint program, uint64_t state, bool computes);
