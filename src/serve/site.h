// What is being served. A model takes one thread at a time, so questions take turns at a desk. With
// two desks, zooming goes on at one while the other reads a large trace whole. Safe from any
// thread.
#pragma once

#include "analysis/view.h"
#include "serve/guard.h"

#include <pthread.h>

typedef struct {
    pthread_mutex_t lock;
    Model *model;
} Desk;

// Passes the page's order to the recording, and reports its state.
typedef struct {
    bool (*steer)(void *context, const Arguments *arguments, Report *report, Error *error);
    void *context;
} Steering;

typedef struct {
    char token[TOKEN_LENGTH + 1];
    Desk quick;
    Desk thorough;
    Desk base;          // without a model unless two runs are compared
    bool shares_frames; // under the thorough desk's lock
    Steering steering;  // set while the trace is still being recorded
} Site;

// The models stay the caller's. `second` is the same trace opened again, and is closed first.
void site_open(Site *site, Model *model, Model *second);

// Works out what the first picture needs, while the browser is still loading the page.
void site_prepare(Site *site);

// Waits for the desk that answers a request with these arguments.
Desk *site_take_desk(Site *site, const Arguments *arguments);
Desk *site_take_base_desk(Site *site);
void site_leave_desk(Desk *desk);
