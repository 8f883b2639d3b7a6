#include "record/peer.h"

#include "base/clock.h"
#include "base/small_file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static int receive_descriptor(int connection) {
    int descriptor = -1;
    char byte;
    alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof descriptor)];
    struct msghdr message = {
        .msg_iov = &(struct iovec){.iov_base = &byte, .iov_len = 1},
        .msg_iovlen = 1,
        .msg_control = control,
        .msg_controllen = CMSG_LEN(sizeof descriptor),
    };
    if (recvmsg(connection, &message, MSG_CMSG_CLOEXEC | MSG_DONTWAIT) != 1) {
        return -1;
    }

    const struct cmsghdr *rights = CMSG_FIRSTHDR(&message);
    if (rights && rights->cmsg_level == SOL_SOCKET && rights->cmsg_type == SCM_RIGHTS) {
        memcpy(&descriptor, CMSG_DATA(rights), sizeof descriptor);
    }
    return descriptor;
}

// Unsealed, the memory could be cut short under us, and reading it would be a SIGBUS.
static bool map_channel(Peer *peer, int memory) {
    struct stat status;
    int seals = fcntl(memory, F_GET_SEALS);
    if (seals < 0 || !(seals & F_SEAL_SHRINK) || fstat(memory, &status) != 0) {
        return false;
    }

    off_t capacity = status.st_size - CHANNEL_RING_OFFSET;
    if (capacity < RING_MIN_CAPACITY || capacity > CHANNEL_RING_CAPACITY ||
        (capacity & (capacity - 1))) {
        return false;
    }

    peer->mapping_size = (size_t)status.st_size;
    peer->channel = channel_map(memory, peer->mapping_size);
    return peer->channel;
}

static void set_control(Control *control, const RecordOptions *options) {
    control->heartbeat_ns = clock_now();
    control->detail = options->detail;
    control->deepest_detail = options->draws_on_demand ? DETAIL_DRAWS : options->detail;
    control->draws_on_demand = options->draws_on_demand;
    control->capture = options->capture;
    control->first_frame = options->frames.limited ? options->frames.first : 0;
    control->last_frame = options->frames.limited ? options->frames.last : INT64_MAX;
    control->unhurried = keeps_no_rows(options);
    control->stacks = options->stacks;
    snprintf(control->frame_label, sizeof control->frame_label, "%s", options->frame_label);
}

Admission peer_admit(Peer *peer, int connection, const RecordOptions *options) {
    *peer = (Peer){0};
    struct ucred credentials;
    socklen_t size = sizeof credentials;
    int memory = getsockopt(connection, SOL_SOCKET, SO_PEERCRED, &credentials, &size) == 0
                     ? receive_descriptor(connection)
                     : -1;
    if (memory < 0) {
        return PEER_REFUSED;
    }
    bool mapped = map_channel(peer, memory);
    close(memory);
    if (!mapped) {
        return PEER_REFUSED;
    }

    if (peer->channel->version != CHANNEL_VERSION ||
        peer->channel->fingerprint != channel_fingerprint()) {
        munmap(peer->channel, peer->mapping_size);
        return PEER_MISMATCHED;
    }

    peer->pid = credentials.pid;
    peer->watch = (int)syscall(SYS_pidfd_open, peer->pid, 0);
    peer->reader.ring = channel_ring(peer->channel, peer->mapping_size);
    set_control(&peer->channel->control, options);
    return PEER_ACCEPTED;
}

void peer_welcome(int connection) {
    send(connection, "", 1, MSG_NOSIGNAL | MSG_DONTWAIT);
}

// An orphan stays a zombie for good where the first process reaps nobody, as in many containers.
static bool is_zombie(pid_t pid) {
    int file = open_small_file("/proc/%d/stat", (int)pid);
    if (file < 0) {
        return false;
    }

    char text[512];
    read_small_file(file, text, sizeof text);
    close(file);
    const char *name_end = strrchr(text, ')');
    return name_end && strncmp(name_end, ") Z", 3) == 0;
}

bool peer_is_gone(const Peer *peer) {
    if (peer->watch >= 0) {
        return poll(&(struct pollfd){.fd = peer->watch, .events = POLLIN}, 1, 0) > 0;
    }
    return peer->pid <= 0 || (kill(peer->pid, 0) != 0 && errno == ESRCH) || is_zombie(peer->pid);
}

void peer_close(Peer *peer) {
    if (peer->watch >= 0) {
        close(peer->watch);
    }
    munmap(peer->channel, peer->mapping_size);

    array_each (blob, &peer->blobs) {
        array_free(&blob->bytes);
    }
    array_free(&peer->blobs);
    array_free(&peer->requests);
}
