#include "record/hud/feed.h"

#include "base/clock.h"
#include "record/hud/board.h"
#include "record/hud/watch.h"

#include <ctype.h>
#include <stdio.h>

#define MESSAGE_LIFE (3 * SECOND)

typedef struct {
    const Peer *peer;
    Watch watch;
    BoardWriter board;
    bool shows_something;
} Display;

typedef struct {
    Recording *recording;
    const HudSettings *settings;
    Array(Display *) displays;
    int64_t refresh_due_ns;

    bool is_hidden;
    int preset;
    char message[160];
    int64_t message_end_ns;
} Feed;

static void *start(Recording *recording, const void *settings, Error *error) {
    (void)error;
    const HudOptions *options = settings;
    Feed *feed = allocate(1, sizeof *feed);
    feed->recording = recording;
    feed->settings = &options->settings;
    feed->is_hidden = options->starts_hidden;
    feed->preset = options->settings.preset;
    return feed;
}

static void refresh(const Feed *feed, Display *display, int64_t now_ns) {
    const Figures *figures = &display->watch.figures;
    if (watch_update(&display->watch, now_ns)) {
        board_list_values(&display->board, figures);
    }

    PanelContent content = {
        .settings = feed->settings,
        .preset = feed->is_hidden ? NULL : &feed->settings->presets[feed->preset],
        .figures = figures,
        .message = now_ns < feed->message_end_ns ? feed->message : "",
    };
    bool shows_something = content.preset || *content.message;
    if (shows_something || display->shows_something) {
        board_show(&display->board, content);
    }
    display->shows_something = shows_something;
}

// The HUD is there from the first frame.
static void join(void *self, Peer *peer) {
    Feed *feed = self;
    Display *display = allocate(1, sizeof *display);
    display->peer = peer;
    watch_start(&display->watch, feed->recording, feed->settings->history_ns,
                recording_now(feed->recording));
    board_start(&display->board, &peer->channel->hud);
    refresh(feed, display, recording_now(feed->recording));
    array_add(&feed->displays, display);
}

static void leave(void *self, Peer *peer) {
    Feed *feed = self;
    array_each (display, &feed->displays) {
        if ((*display)->peer == peer) {
            watch_free(&(*display)->watch);
            free(*display);
            *display = feed->displays.items[--feed->displays.count];
            return;
        }
    }
}

// Without a trace, this is the only way to learn why a window has no HUD.
static void pass_on_notice(const Recording *recording, const NoticeRow *notice) {
    if (recording->options->no_file && notice->message) {
        recording->options->tell_user(recording_text(recording, notice->message));
    }
}

static void see_row(void *self, TableId table, const void *row) {
    Feed *feed = self;
    if (table == TABLE_NOTICE) {
        pass_on_notice(feed->recording, row);
    }

    Id process;
    if (!row_concerns_hud(table, row, &process)) {
        return;
    }

    array_each (display, &feed->displays) {
        if (!process || process == peer_process((*display)->peer)) {
            watch_row(&(*display)->watch, table, row);
        }
    }
}

static void hear(void *self, const char *news) {
    Feed *feed = self;
    snprintf(feed->message, sizeof feed->message, "%s", news);
    feed->message[0] = (char)toupper((unsigned char)feed->message[0]);
    feed->message_end_ns = recording_now(feed->recording) + MESSAGE_LIFE;
}

static bool steer_hud(void *self, const Request *request, Error *error) {
    Feed *feed = self;
    switch (request->choice) {
    case HUD_ACTION_ON:
    case HUD_ACTION_OFF:
        feed->is_hidden = request->choice == HUD_ACTION_OFF;
        return true;
    case HUD_ACTION_TOGGLE:
        feed->is_hidden = !feed->is_hidden;
        return true;
    case HUD_ACTION_NEXT:
        feed->preset = (feed->preset + !feed->is_hidden) % feed->settings->preset_count;
        feed->is_hidden = false;
        return true;
    case HUD_ACTION_PRESET:
        if (!find_hud_preset(feed->settings, request->name, &feed->preset, error)) {
            return false;
        }
        feed->is_hidden = false;
        return true;
    default:
        return fail(error, "there is no such action for the HUD.");
    }
}

static bool plots_counters(const Feed *feed) {
    const HudPreset *preset = &feed->settings->presets[feed->preset];
    bool plots = false;
    for (int index = 0; index < preset->item_count; index++) {
        plots |= preset->items[index].kind == ITEM_COUNTER;
    }
    return plots && !feed->is_hidden;
}

static void tick(void *self, int64_t now_ns) {
    Feed *feed = self;
    if (now_ns < feed->refresh_due_ns) {
        return;
    }

    feed->refresh_due_ns = now_ns + HUD_PLOT_PERIOD;
    feed->recording->plots_counters = plots_counters(feed);
    array_each (display, &feed->displays) {
        refresh(feed, *display, now_ns);
    }
}

static void finish(void *self) {
    Feed *feed = self;
    array_free(&feed->displays);
    free(feed);
}

const Companion hud_companion = {
    .start = start,
    .join = join,
    .leave = leave,
    .tick = tick,
    .see_row = see_row,
    .steer_hud = steer_hud,
    .hear = hear,
    .finish = finish,
};
