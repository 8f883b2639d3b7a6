#include "probe/core/connect.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum {
    PATIENCE_SECONDS = 5
};

static int open_socket(void) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    const char *path = secure_getenv(SOCKET_VARIABLE);
    if (!path || strlen(path) >= sizeof address.sun_path) {
        return -1;
    }
    memcpy(address.sun_path, path, strlen(path));

    int peer = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (peer < 0) {
        return -1;
    }
    struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    setsockopt(peer, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    setsockopt(peer, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);

    if (TEMP_FAILURE_RETRY(connect(peer, (struct sockaddr *)&address, sizeof address)) != 0) {
        close(peer);
        return -1;
    }
    return peer;
}

// A memfd counts as a file, and growing one past the limit would kill the program with SIGXFSZ. A
// 32-bit program has no addresses to spare.
static size_t allowed_mapping_size(void) {
    struct rlimit limit = {.rlim_cur = RLIM_INFINITY};
    getrlimit(RLIMIT_FSIZE, &limit);

    size_t most = sizeof(void *) < 8 ? CHANNEL_USUAL_ROOM : CHANNEL_RING_CAPACITY;
    for (size_t capacity = most; capacity >= RING_MIN_CAPACITY; capacity /= 2) {
        if (CHANNEL_RING_OFFSET + capacity <= limit.rlim_cur) {
            return CHANNEL_RING_OFFSET + capacity;
        }
    }
    return 0;
}

static Channel *map_channel(int memory, size_t size) {
    if (memory < 0 || size == 0 || ftruncate(memory, (off_t)size) != 0 ||
        fcntl(memory, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) != 0) {
        return NULL;
    }

    Channel *channel = channel_map(memory, size);
    if (!channel) {
        return NULL;
    }
    channel->version = CHANNEL_VERSION;
    channel->fingerprint = channel_fingerprint();
    return channel;
}

static bool hand_over(int peer, int memory) {
    char byte = 0;
    alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof memory)] = {0};
    struct msghdr message = {
        .msg_iov = &(struct iovec){.iov_base = &byte, .iov_len = 1},
        .msg_iovlen = 1,
        .msg_control = control,
        .msg_controllen = sizeof control,
    };

    struct cmsghdr *rights = CMSG_FIRSTHDR(&message);
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    rights->cmsg_len = CMSG_LEN(sizeof memory);
    memcpy(CMSG_DATA(rights), &memory, sizeof memory);

    return TEMP_FAILURE_RETRY(sendmsg(peer, &message, MSG_NOSIGNAL)) == 1 &&
           TEMP_FAILURE_RETRY(recv(peer, &byte, 1, 0)) == 1;
}

Channel *connect_to_recorder(size_t *mapping_size) {
    int peer = open_socket();
    if (peer < 0) {
        return NULL;
    }

    *mapping_size = allowed_mapping_size();
    int memory = memfd_create("strobo", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    Channel *channel = map_channel(memory, *mapping_size);
    if (channel && !hand_over(peer, memory)) {
        munmap(channel, *mapping_size);
        channel = NULL;
    }

    if (memory >= 0) {
        close(memory);
    }
    close(peer);
    return channel;
}
