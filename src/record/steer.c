#include "record/steer.h"

#include "base/units.h"

#include <inttypes.h>

static bool is_meant(const Request *request, const Peer *peer) {
    return !request->pid || request->pid == peer->pid;
}

static bool check_processes(const Recording *recording, const Request *request, Error *error) {
    array_each (peer, &recording->peers) {
        if (is_meant(request, *peer)) {
            return true;
        }
    }

    if (request->pid) {
        error_set_cause(error, "process %d is not in this recording.", (int)request->pid);
        return suggest(error, "See those that are with: strobo ctl list");
    }
    error_set_cause(error, "the program has made no GPU call yet.");
    return suggest(error, "Try again when it has.");
}

static void place_demand(Demand *demand, uint32_t choice, const Request *request) {
    demand->choice = choice;
    demand->scale_percent = (uint32_t)smaller(request->scale_percent, 100);
    demand->frame_count = larger(request->frame_count, 1);
    demand->serial++;
}

static bool take_snapshot(Recording *recording, const Request *request) {
    Arena arena = {0};
    const char *name = *request->name
                           ? request->name
                           : arena_format(&arena, "live-%d", ++recording->snapshot_count);
    trace_write(recording->writer, &(SnapshotRow){
                                       .name = trace_text(recording->writer, name),
                                       .time_ns = recording_now(recording),
                                   });
    recording_announce(recording, "took snapshot %s.", name);
    arena_free(&arena);
    return true;
}

static bool capture(Recording *recording, const Request *request, Error *error) {
    uint32_t allowed = recording->options->capture.allowed & ~CAPTURE_STATISTICS;
    uint32_t kinds = request->choice ? request->choice : allowed;
    Flight *flight = recording_companion(recording, &flight_companion);
    if ((kinds & ~allowed) || (!kinds && !flight)) {
        error_set_cause(error, "this recording is not prepared for that capture.");
        return suggest(error, "Start it with --allow, as in: --allow framebuffer,heatmap");
    }
    if (kinds && !check_processes(recording, request, error)) {
        return false;
    }

    if (kinds) {
        array_each (peer, &recording->peers) {
            if (is_meant(request, *peer)) {
                place_demand(&(*peer)->channel->control.capture_demand, kinds, request);
            }
        }
        int64_t count = larger(request->frame_count, 1);
        recording_announce(recording, "capturing %" PRId64 " frame%s.", count, plural(count));
    }
    if (flight) {
        flight_save_soon(flight, "on request");
        recording_announce(recording, "saving the last %s.",
                           format_duration(recording->options->flight.keep_ns).text);
    }
    return true;
}

static void set_detail(Control *control, const Request *request) {
    if (request->frame_count > 0) {
        place_demand(&control->detail_demand, request->choice, request);
    } else {
        control->detail = request->choice;
        control->first_frame = 0;
        control->last_frame = INT64_MAX;
    }
}

static bool change_detail(Recording *recording, const Request *request, Error *error) {
    if (request->choice >= DETAIL_COUNT) {
        return fail(error, "there is no such detail.");
    }
    if (!check_processes(recording, request, error)) {
        return false;
    }

    array_each (peer, &recording->peers) {
        if (is_meant(request, *peer)) {
            set_detail(&(*peer)->channel->control, request);
        }
    }

    const char *name = detail_name(request->choice);
    trace_write_meta(recording->writer, "detail_on_demand", "%s", name);
    if (request->frame_count > 0) {
        recording_announce(recording, "recording %s for %" PRId64 " frame%s.", name,
                           request->frame_count, plural(request->frame_count));
    } else {
        recording_announce(recording, "recording %s from now on.", name);
    }
    return true;
}

const Guest *hud_guest(const Recording *recording) {
    array_each (guest, &recording->guests) {
        if (guest->companion->steer_hud) {
            return guest;
        }
    }
    return NULL;
}

static bool steer_hud(const Recording *recording, const Request *request, Error *error) {
    const Guest *hud = hud_guest(recording);
    if (!hud) {
        error_set_cause(error, "this recording has no HUD.");
        return suggest(error, "Start it with --hud.");
    }
    return hud->companion->steer_hud(hud->self, request, error);
}

static bool stop(Recording *recording) {
    recording->period.end_ns = recording_now(recording);
    recording_announce(recording, "stopped collecting. The program runs on.");
    return true;
}

bool is_collecting(const Recording *recording, Error *error) {
    if (keeps_no_rows(recording->options)) {
        error_set_cause(error, "this run writes no trace.");
        return suggest(error, "For a HUD and a trace, use: strobo record --hud");
    }
    return recording_now(recording) < recording->period.end_ns ||
           fail(error, "this recording has stopped collecting.");
}

bool steer(Recording *recording, const Request *request, Error *error) {
    Request checked = *request;
    checked.name[sizeof checked.name - 1] = '\0';

    switch (checked.kind) {
    case REQUEST_SNAPSHOT:
        return is_collecting(recording, error) && take_snapshot(recording, &checked);
    case REQUEST_CAPTURE:
        return is_collecting(recording, error) && capture(recording, &checked, error);
    case REQUEST_DETAIL:
        return change_detail(recording, &checked, error);
    case REQUEST_HUD:
        return steer_hud(recording, &checked, error);
    case REQUEST_STOP:
        return is_collecting(recording, error) && stop(recording);
    default:
        return fail(error, "there is no such request.");
    }
}
