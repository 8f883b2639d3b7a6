#include "remote/remote.h"

#include "base/escape.h"
#include "remote/desk.h"
#include "remote/inbox.h"
#include "remote/ssh.h"

#include <poll.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <unistd.h>

enum {
    // The relay's recorder gives a meaning to the first two.
    SIGNALS_TO_GIVE_UP = 3
};

typedef struct {
    const RecordOptions *options;
    const Remote *remote;
    Ssh ssh;
    Inbox inbox;
    Desk desk;
    size_t greeted; // how much of the greeting has come
    bool started;
    bool wants_input;
    int signal_count;
    int last_signal;

    bool has_ending;
    RecordResult result;
    Error error;
} Session;

static const char *append_words(Arena *arena, const char *command, char **words) {
    for (; *words; words++) {
        command = arena_format(arena, "%s %s", command, escape_for_shell(arena, *words));
    }
    return command;
}

static const char *relay_command(Arena *arena, const Remote *remote, char **program) {
    const char *command =
        arena_format(arena, "exec %s record --relay", escape_for_shell(arena, remote->strobo));
    command = append_words(arena, command, remote->options);
    return append_words(arena, arena_format(arena, "%s --", command), program);
}

static bool is_greeted(const Session *session) {
    return session->greeted == strlen(LINK_GREETING);
}

static bool take_greeting_byte(Session *session) {
    char byte;
    if (read(session->ssh.child.output, &byte, 1) != 1) {
        return false;
    }

    session->greeted =
        byte == LINK_GREETING[session->greeted] ? session->greeted + 1 : byte == LINK_GREETING[0];
    session->wants_input = is_greeted(session);
    return true;
}

static void pass_signal(const Session *session, int number) {
    link_send(session->ssh.child.input, LINK_SIGNAL, &(char){(char)number}, 1);
}

static void note_start(Session *session) {
    const Remote *remote = session->remote;
    Inbox *inbox = &session->inbox;
    bool is_due = !session->started && remote->on_start && !inbox->stem;
    session->started = true;

    if (is_due && !remote->on_start(remote->context, &inbox->files.items[0].output,
                                    session->desk.path, &inbox->failure)) {
        pass_signal(session, SIGTERM);
    }
}

// False when no more are to come.
static bool take_message(Session *session) {
    LinkMessage message;
    if (!link_receive(session->ssh.child.output, &message)) {
        return false;
    }

    switch (message.kind) {
    case LINK_INPUT_TAKEN:
        session->wants_input = true;
        return true;
    case LINK_OUTPUT:
        if (!write_whole(STDOUT_FILENO, message.payload, message.size)) {
            pass_signal(session, SIGTERM);
        }
        return true;
    case LINK_STARTED:
        note_start(session);
        return true;
    case LINK_NEWS:
        session->options->tell_user(inbox_translate(&session->inbox, message.payload));
        return true;
    case LINK_REPLY:
        desk_give_reply(&session->desk, &message);
        return true;
    case LINK_FILE:
        inbox_choose(&session->inbox, message.payload);
        return true;
    case LINK_FILE_BYTES:
        inbox_append(&session->inbox, message.payload, message.size);
        return true;
    case LINK_ENDING:
        session->has_ending = link_read_ending(&message, &session->result, &session->error);
        return false;
    default:
        return true;
    }
}

static void pass_input(Session *session) {
    char bytes[LINK_MAX_PAYLOAD];
    ssize_t count = read(STDIN_FILENO, bytes, sizeof bytes);
    link_send(session->ssh.child.input, LINK_INPUT, bytes, count > 0 ? (size_t)count : 0);
    session->wants_input = false;
}

// False if the user is to wait no longer.
static bool take_signal(Session *session) {
    struct signalfd_siginfo signal;
    if (read(session->ssh.signals, &signal, sizeof signal) != sizeof signal) {
        return true;
    }

    session->last_signal = (int)signal.ssi_signo;
    if (!is_greeted(session) || ++session->signal_count == SIGNALS_TO_GIVE_UP) {
        return false;
    }
    pass_signal(session, session->last_signal);
    return true;
}

// Input is left alone until the greeting, since ssh may be asking for a password.
static bool take_turn(Session *session) {
    bool takes_requests = session->started && session->desk.asker < 0;
    struct pollfd ends[] = {
        {.fd = takes_requests ? session->desk.listener : -1, .events = POLLIN},
        {.fd = session->wants_input ? STDIN_FILENO : -1, .events = POLLIN},
        {.fd = session->ssh.signals, .events = POLLIN},
        {.fd = session->ssh.child.output, .events = POLLIN},
    };
    poll(ends, COUNT_OF(ends), -1);

    if (ends[0].revents) {
        desk_take_request(&session->desk, session->ssh.child.input);
    }
    if (ends[1].revents) {
        pass_input(session);
    }
    if (ends[2].revents && !take_signal(session)) {
        return false;
    }
    return !ends[3].revents ||
           (is_greeted(session) ? take_message(session) : take_greeting_byte(session));
}

static void explain_silence(const Session *session, int ssh_status, Error *error) {
    const char *host = session->remote->host;
    if (session->last_signal) {
        error_set_cause(error, "stopped before %s had answered.", host);
    } else if (ssh_status == SSH_NOT_INSTALLED) {
        error_set_cause(error, "cannot run ssh.");
        error_set_cure(error, "Install OpenSSH's client.");
    } else if (ssh_status == SSH_FAILED) {
        error_set_cause(error, "ssh could not log in to %s.", host);
        error_set_cure(error, "Ports, users and keys are taken from your ssh configuration.");
    } else {
        error_set_cause(error, "%s did not start recording on %s.", session->remote->strobo, host);
        error_set_cure(
            error, "Install this version of Strobo there, or give its path with --remote-strobo.");
    }
}

static RecordResult conclude(const Session *session, int ssh_status, Error *error) {
    const char *host = session->remote->host;
    if (!is_greeted(session)) {
        explain_silence(session, ssh_status, error);
        return (RecordResult){.outcome = RECORD_NOT_SET_UP};
    }
    if (!session->has_ending) {
        error_set_cause(error, "the connection to %s broke.", host);
        error_set_cure(error, "What had arrived can still be read.");
        return (RecordResult){.outcome = RECORD_TRACE_FAILED, .process_count = 1};
    }

    if (*session->error.cause) {
        *error = session->error;
        error_set_cause(error, "on %s: %s", host, session->error.cause);
    }
    return session->result;
}

RecordResult record_remotely(Arena *arena, const RecordOptions *options, const Remote *remote,
                             Error *error) {
    Session session = {.options = options, .remote = remote};
    RecordResult result = {.outcome = RECORD_NOT_SET_UP};
    if (!inbox_open(&session.inbox, arena, options, error)) {
        return result;
    }

    const char *command = relay_command(arena, remote, options->program);
    if (desk_open(&session.desk, arena, error) &&
        ssh_start(&session.ssh, remote->host, command, error)) {
        while (take_turn(&session)) {
        }
        result = conclude(&session, ssh_finish(&session.ssh), error);
    }
    desk_close(&session.desk);
    inbox_close(&session.inbox, &result, error);
    return result;
}
