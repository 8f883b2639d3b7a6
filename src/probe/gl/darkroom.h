// Turns pixels that have been read back into the trace's pictures. The worker does that, since
// publishing them waits for the recorder. Safe from any thread.
#pragma once

#include "probe/gl/snapshot.h"

// Due before the first picture, and before an exit handler that brings more is registered.
void darkroom_open(void);

// Takes over the download's bytes.
void darkroom_add(const Snapshot *snapshot);

// Says that no more targets will come that may be their frame's last.
void darkroom_end_frame(bool presents);
