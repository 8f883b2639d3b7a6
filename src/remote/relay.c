// The recorder is a process apart, so that a slow network never keeps it from its rings.
#include "remote/relay.h"

#include "remote/desk.h"
#include "remote/messenger.h"
#include "remote/outbox.h"
#include "remote/piped.h"
#include "remote/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LOOK_PERIOD_MS = 50
};

// Shared with the recorder, which fills it in.
typedef struct {
    RecordResult result;
    Error error;
} Verdict;

typedef struct {
    Outbox outbox;
    Verdict *verdict;
    PipedChild recorder;
    int terminal;
    int news;                 // from the messenger
    const char *control_path; // NULL until the recording has started
    LinkMessage input;        // for the program
    size_t input_written;
} Relay;

static void leave_to_messenger(const char *news) {
    (void)news;
}

static _Noreturn void be_recorder(const Relay *relay, RecordOptions *options, int news) {
    Arena *arena = relay->outbox.arena;
    terminal_adopt(relay->terminal);
    options->output = arena_format(arena, "%s/trace.strobo", relay->outbox.directory);
    options->tell_user = leave_to_messenger;
    MessengerSettings settings = {news};
    array_add(&options->invitations, (Invitation){&messenger_companion, &settings});

    Verdict verdict = {0};
    verdict.result = record(arena, options, &verdict.error);
    *relay->verdict = verdict;
    _exit(EXIT_SUCCESS);
}

static bool start_recorder(Relay *relay, RecordOptions *options, Error *error) {
    int ends[2];
    relay->verdict =
        mmap(NULL, sizeof(Verdict), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (relay->verdict == MAP_FAILED ||
        socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, ends) != 0) {
        return fail(error, "cannot start the recorder: %s.", strerror(errno));
    }
    relay->verdict->result.outcome = RECORD_TRACE_FAILED;
    error_set_cause(&relay->verdict->error, "the recorder was killed.");

    relay->news = ends[0];
    relay->terminal = terminal_open();
    if (!piped_fork(&relay->recorder, error)) {
        return false;
    }
    if (relay->recorder.pid == 0) {
        be_recorder(relay, options, ends[1]);
    }

    close(ends[1]);
    fcntl(relay->recorder.input, F_SETFL, O_NONBLOCK);
    fcntl(relay->recorder.output, F_SETFL, O_NONBLOCK);
    return true;
}

// This and the next four are false once the link is broken.
static bool take_message(Relay *relay) {
    LinkMessage message;
    if (!link_receive(STDIN_FILENO, &message)) {
        return false;
    }

    if (message.kind == LINK_REQUEST && relay->control_path) {
        return desk_answer(relay->control_path, &message, STDOUT_FILENO);
    }
    if (message.kind == LINK_SIGNAL) {
        terminal_signal(relay->terminal, relay->recorder.pid, message.payload[0]);
    } else if (message.kind == LINK_INPUT && message.size == 0) {
        close_if_open(&relay->recorder.input);
    } else if (message.kind == LINK_INPUT) {
        relay->input = message;
        relay->input_written = 0;
    }
    return true;
}

static bool feed_program(Relay *relay) {
    ssize_t count = write(relay->recorder.input, relay->input.payload + relay->input_written,
                          relay->input.size - relay->input_written);
    if (count < 0 && errno != EAGAIN) {
        close_if_open(&relay->recorder.input);
    }

    relay->input_written += count > 0 ? (size_t)count : 0;
    return relay->input_written < relay->input.size ||
           link_send(STDOUT_FILENO, LINK_INPUT_TAKEN, NULL, 0);
}

static bool pass_output(Relay *relay) {
    char bytes[LINK_MAX_PAYLOAD];
    ssize_t count = read(relay->recorder.output, bytes, sizeof bytes);
    if (count <= 0) {
        close_if_open(&relay->recorder.output);
        return true;
    }
    return link_send(STDOUT_FILENO, LINK_OUTPUT, bytes, (size_t)count);
}

// The files go first, so that they have arrived when the user hears of them.
static bool pass_news(Relay *relay) {
    char text[LINK_MAX_PAYLOAD];
    ssize_t size = recv(relay->news, text, sizeof text, 0);
    if (size <= 0) {
        close_if_open(&relay->news);
        return true;
    }

    LinkKind kind = relay->control_path ? LINK_NEWS : LINK_STARTED;
    if (kind == LINK_STARTED) {
        relay->control_path = arena_copy(relay->outbox.arena, text, (size_t)size);
    }
    return outbox_catch_up(&relay->outbox, STDOUT_FILENO) &&
           link_send(STDOUT_FILENO, kind, text, (size_t)size);
}

static bool take_turn(Relay *relay) {
    OutboxProgress progress = outbox_send(&relay->outbox, STDOUT_FILENO);
    bool has_input = relay->input_written < relay->input.size;
    struct pollfd ends[] = {
        {.fd = has_input ? relay->recorder.input : -1, .events = POLLOUT},
        {.fd = relay->recorder.output, .events = POLLIN},
        {.fd = relay->news, .events = POLLIN},
        {.fd = STDIN_FILENO, .events = POLLIN},
    };
    poll(ends, COUNT_OF(ends), progress == OUTBOX_HAS_MORE ? 0 : LOOK_PERIOD_MS);

    return progress != OUTBOX_LINK_BROKEN && (!ends[0].revents || feed_program(relay)) &&
           (!ends[1].revents || pass_output(relay)) && (!ends[2].revents || pass_news(relay)) &&
           (!ends[3].revents || take_message(relay));
}

// A program does not outlive its workstation's connection, just as under a terminal.
static bool relay_until_recorded(Relay *relay) {
    bool linked = write_whole(STDOUT_FILENO, LINK_GREETING, strlen(LINK_GREETING));
    while (linked) {
        if (waitpid(relay->recorder.pid, NULL, WNOHANG) != 0) {
            return true;
        }
        linked = take_turn(relay);
    }

    close_if_open(&relay->recorder.input);
    close_if_open(&relay->recorder.output);
    kill(-relay->recorder.pid, SIGHUP);
    waitpid(relay->recorder.pid, NULL, 0);
    return false;
}

// The output ends with what is in its pipe, even if a daemon still holds the other end.
static bool send_the_rest(Relay *relay) {
    bool linked = true;
    while (linked && relay->recorder.output >= 0) {
        linked = pass_output(relay);
    }
    while (linked && relay->news >= 0) {
        linked = pass_news(relay);
    }
    return linked && outbox_catch_up(&relay->outbox, STDOUT_FILENO) &&
           link_send_ending(STDOUT_FILENO, &relay->verdict->result, &relay->verdict->error);
}

bool relay_recording(Arena *arena, RecordOptions *options, Error *error) {
    Relay relay = {0};
    bool told = outbox_open(&relay.outbox, arena, error) &&
                start_recorder(&relay, options, error) &&
                ((relay_until_recorded(&relay) && send_the_rest(&relay)) ||
                 fail(error, "the connection to the workstation broke."));
    outbox_close(&relay.outbox);
    return told;
}
