// For stream.c.
#pragma once

// Publishes this process's row and its driver settings.
void describe_process(void);
