#include "remote/outbox.h"

#include "base/parse.h"
#include "record/directory.h"
#include "remote/link.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

// /var/tmp comes before /tmp, which a board often keeps in its scarce memory.
bool outbox_open(Outbox *outbox, Arena *arena, Error *error) {
    *outbox = (Outbox){.arena = arena};
    const char *parents[] = {getenv("TMPDIR"), "/var/tmp", "/tmp"};
    for (size_t index = 0; index < COUNT_OF(parents) && !outbox->directory; index++) {
        if (parents[index] && *parents[index] == '/') {
            outbox->directory =
                mkdtemp(arena_format(arena, "%s/strobo-relay-XXXXXX", parents[index]));
        }
    }
    return outbox->directory ||
           fail(error, "cannot make a directory in /var/tmp or /tmp: %s.", strerror(errno));
}

static void note_file(Outbox *outbox, const char *name) {
    array_each (file, &outbox->files) {
        if (strcmp(last_part_of_path(file->path), name) == 0) {
            return;
        }
    }
    array_add(&outbox->files, (OutgoingFile){.path = arena_format(outbox->arena, "%s/%s",
                                                                  outbox->directory, name)});
}

// In the order of their numbers, which the workstation gives anew.
static void find_files(Outbox *outbox) {
    struct dirent **entries = NULL;
    int count = scandir(outbox->directory, &entries, NULL, versionsort);
    for (int index = 0; index < count; index++) {
        if (entries[index]->d_name[0] != '.') {
            note_file(outbox, entries[index]->d_name);
        }
        free(entries[index]);
    }
    free(entries);
}

static OutboxProgress send_piece(OutgoingFile *file, int link) {
    char piece[LINK_MAX_PAYLOAD];
    int descriptor = open(file->path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return OUTBOX_SENT_ALL;
    }
    ssize_t size = pread(descriptor, piece, sizeof piece, file->sent);
    close(descriptor);
    if (size <= 0) {
        return OUTBOX_SENT_ALL;
    }

    file->sent += size;
    if (!link_send(link, LINK_FILE, file->path, strlen(file->path)) ||
        !link_send(link, LINK_FILE_BYTES, piece, (size_t)size)) {
        return OUTBOX_LINK_BROKEN;
    }
    return size == sizeof piece ? OUTBOX_HAS_MORE : OUTBOX_SENT_ALL;
}

OutboxProgress outbox_send(Outbox *outbox, int link) {
    find_files(outbox);
    OutboxProgress worst = OUTBOX_SENT_ALL;
    array_each (file, &outbox->files) {
        OutboxProgress progress = send_piece(file, link);
        worst = progress > worst ? progress : worst;
    }
    return worst;
}

// Only up to each file's present size, since it may grow faster than the link can take it.
bool outbox_catch_up(Outbox *outbox, int link) {
    find_files(outbox);
    array_each (file, &outbox->files) {
        struct stat status;
        off_t size = stat(file->path, &status) == 0 ? status.st_size : 0;
        OutboxProgress progress = OUTBOX_HAS_MORE;
        while (progress == OUTBOX_HAS_MORE && file->sent < size) {
            progress = send_piece(file, link);
        }
        if (progress == OUTBOX_LINK_BROKEN) {
            return false;
        }
    }
    return true;
}

void outbox_close(Outbox *outbox) {
    array_free(&outbox->files);
    remove_directory(outbox->directory);
}
