#include "model/errand.h"

#include "model/loaded.h"

#include <pthread.h>

enum {
    FEWEST_ROWS = 200000
};

struct Errand {
    Model *model;
    size_t known_damage;
    ErrandWork *work;
    void *context;
    pthread_t thread;
};

static void *run(void *started) {
    Errand *errand = started;
    errand->work(errand->model, errand->context);
    return NULL;
}

static void errand_free(Errand *errand) {
    model_close(errand->model);
    free(errand);
}

Errand *errand_start(Model *sender, size_t rows, ErrandWork *work, void *context) {
    Trace *trace = rows < FEWEST_ROWS ? NULL : trace_open_without_texts(sender->trace);
    if (!trace) {
        return NULL;
    }

    Errand *errand = allocate(1, sizeof *errand);
    *errand = (Errand){.model = model_of(trace, sender->name),
                       .known_damage = trace_health(trace).damaged_parts,
                       .work = work,
                       .context = context};
    if (pthread_create(&errand->thread, NULL, run, errand) != 0) {
        errand_free(errand);
        return NULL;
    }
    return errand;
}

bool errand_finish(Errand *errand) {
    if (!errand) {
        return false;
    }

    pthread_join(errand->thread, NULL);
    bool sound = trace_health(errand->model->trace).damaged_parts == errand->known_damage;
    errand_free(errand);
    return sound;
}
