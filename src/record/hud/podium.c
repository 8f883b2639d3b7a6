#include "record/hud/podium.h"

#include <stdio.h>

static int64_t cost_of(const Contender *contender) {
    return contender->total_ns + contender->open_ns;
}

static Contender *contender_for(Podium *podium, const EventRow *event) {
    Contender *cheapest = podium->contenders;
    for (Contender *each = podium->contenders; each < podium->contenders + podium->count; each++) {
        if (each->name == event->name && each->label == event->label) {
            return each;
        }
        cheapest = cost_of(each) < cost_of(cheapest) ? each : cheapest;
    }

    Contender *place =
        podium->count < MAX_CONTENDERS ? &podium->contenders[podium->count++] : cheapest;
    *place = (Contender){.name = event->name, .label = event->label};
    return place;
}

static void close_frame(Podium *podium) {
    for (Contender *each = podium->contenders; each < podium->contenders + podium->count; each++) {
        each->total_ns += each->open_ns;
        each->open_ns = 0;
    }
    podium->frame_count += podium->open_frame != 0;
}

void podium_add(Podium *podium, const EventRow *event) {
    if (event->frame > podium->open_frame) {
        close_frame(podium);
        podium->open_frame = event->frame;
    }
    if (event->duration_ns > 0) {
        contender_for(podium, event)->open_ns += event->duration_ns;
    }
}

static int by_falling_total(const void *left, const void *right) {
    return ORDER(((const Contender *)right)->total_ns, ((const Contender *)left)->total_ns);
}

// The label is the program's own word, so it leads.
static void name_pass(PassFigure *pass, const Contender *contender, const Recording *recording) {
    const char *label = recording_text(recording, contender->label);
    const char *name =
        contender->name == contender->label ? NULL : recording_text(recording, contender->name);
    snprintf(pass->name, sizeof pass->name, "%s%s%s", label ? label : "",
             label && name ? " · " : "", name ? name : "");
}

void podium_summarise(Podium *podium, const Recording *recording, Figures *figures) {
    if (podium->frame_count == 0) {
        return;
    }

    qsort(podium->contenders, podium->count, sizeof(Contender), by_falling_total);
    figures->pass_count = 0;
    for (Contender *each = podium->contenders; each < podium->contenders + podium->count; each++) {
        if (each->total_ns && figures->pass_count < MAX_SHOWN_PASSES) {
            PassFigure *pass = &figures->passes[figures->pass_count++];
            pass->gpu_ns = (double)each->total_ns / (double)podium->frame_count;
            name_pass(pass, each, recording);
        }
        each->total_ns = 0;
    }
    podium->frame_count = 0;
}
