#include "serve/site.h"

#include "model/surfaces.h"

void site_open(Site *site, Model *model, Model *second) {
    site->quick = (Desk){.lock = PTHREAD_MUTEX_INITIALIZER, .model = model};
    site->thorough = (Desk){.lock = PTHREAD_MUTEX_INITIALIZER, .model = second};
    site->base = (Desk){.lock = PTHREAD_MUTEX_INITIALIZER};
}

void site_prepare(Site *site) {
    pthread_mutex_lock(&site->quick.lock);
    model_surfaces(site->quick.model);
    site_leave_desk(&site->quick);
}

static void share_frames(Site *site) {
    pthread_mutex_lock(&site->quick.lock);
    model_borrow_frames(site->thorough.model, site->quick.model);
    site_leave_desk(&site->quick);
    site->shares_frames = true;
}

// These are asked at every zoom and pan, and read only a part of the trace.
static bool is_quick(const char *view) {
    static const View *const quick[] = {&counter_series_view, &overview_view,
                                        &timeline_view,       &events_view,
                                        &vsync_view,          &thread_activity_view};
    for (size_t index = 0; view && index < COUNT_OF(quick); index++) {
        if (strcmp(view, quick[index]->name) == 0) {
            return true;
        }
    }
    return false;
}

Desk *site_take_desk(Site *site, const Arguments *arguments) {
    bool quick = is_quick(argument_text(arguments, "view")) && !argument_text(arguments, "order");
    Desk *desk = quick ? &site->quick : &site->thorough;
    pthread_mutex_lock(&desk->lock);

    // The page's own files, and what it first asks of the trace, have no arguments.
    if (site->steering.steer) {
        model_refresh(desk->model);
    } else if (desk == &site->thorough && arguments->count && !site->shares_frames) {
        share_frames(site);
    }
    return desk;
}

Desk *site_take_base_desk(Site *site) {
    pthread_mutex_lock(&site->base.lock);
    return &site->base;
}

void site_leave_desk(Desk *desk) {
    pthread_mutex_unlock(&desk->lock);
}
