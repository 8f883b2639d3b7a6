// Reading that a second thread does, while the model's own thread gets on with something else.
#pragma once

#include "model/model.h"

typedef struct Errand Errand;

// It is given a model of its own, which has no texts.
typedef void ErrandWork(Model *model, void *context);

// NULL if so few rows are not worth a thread, or if there is none to be had.
Errand *errand_start(Model *sender, size_t rows, ErrandWork *work, void *context);

// Waits for it, and frees it. False for NULL, and for one that met damage, which only the sender
// can count. The work is then the sender's to do.
bool errand_finish(Errand *errand);
