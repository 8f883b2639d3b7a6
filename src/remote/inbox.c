#include "remote/inbox.h"

#include "remote/link.h"

#include <errno.h>
#include <unistd.h>

bool inbox_open(Inbox *inbox, Arena *arena, const RecordOptions *options, Error *error) {
    *inbox = (Inbox){.arena = arena};
    if (options->no_file) {
        inbox->stem = output_stem(arena, options->output, options->program[0], error);
        return inbox->stem;
    }

    IncomingFile trace = {0};
    if (!output_open(&trace.output, arena, options->output, options->program[0], error)) {
        return false;
    }
    array_add(&inbox->files, trace);
    return true;
}

static void fail_to_write(Inbox *inbox, const Output *output) {
    if (!*inbox->failure.cause) {
        error_set_cause(&inbox->failure, "cannot write %s: %s.", output->path, strerror(errno));
        error_set_cure(&inbox->failure, "Free some space, or choose another place with -o.");
    }
}

static IncomingFile *file_from(Inbox *inbox, const char *origin) {
    array_each (file, &inbox->files) {
        if (!inbox->stem || strcmp(file->origin, origin) == 0) {
            return file;
        }
    }

    IncomingFile file = {0};
    if (!output_open_numbered(&file.output, inbox->arena, inbox->stem, &inbox->last_number)) {
        fail_to_write(inbox, &file.output);
        return NULL;
    }
    array_add(&inbox->files, file);
    return array_last(&inbox->files);
}

void inbox_choose(Inbox *inbox, const char *origin) {
    inbox->chosen = *origin ? file_from(inbox, origin) : NULL;
    if (inbox->chosen && !inbox->chosen->origin) {
        inbox->chosen->origin = arena_format(inbox->arena, "%s", origin);
    }
}

void inbox_append(Inbox *inbox, const void *bytes, size_t size) {
    const IncomingFile *file = *inbox->failure.cause ? NULL : inbox->chosen;
    if (file && !write_whole(file->output.descriptor, bytes, size)) {
        fail_to_write(inbox, &file->output);
    }
}

const char *inbox_translate(const Inbox *inbox, const char *news) {
    array_each (file, &inbox->files) {
        const char *path = file->origin ? strstr(news, file->origin) : NULL;
        if (path) {
            return arena_format(inbox->arena, "%.*s%s%s", (int)(path - news), news,
                                file->output.path, path + strlen(file->origin));
        }
    }
    return news;
}

static void settle_trace(IncomingFile *trace, RecordResult *result) {
    bool started = result->outcome >= RECORD_TRACE_FAILED && trace->origin;
    bool failed = result->status || result->outcome != RECORD_DONE;
    result->kept_older_file = started && trace->output.draft && failed && !result->process_count;

    if (started && !result->kept_older_file) {
        output_commit(&trace->output);
    } else {
        output_abandon(&trace->output);
    }
    result->path = trace->output.path;
}

void inbox_close(Inbox *inbox, RecordResult *result, Error *error) {
    array_each (file, &inbox->files) {
        if (close(file->output.descriptor) != 0) {
            fail_to_write(inbox, &file->output);
        }
    }
    if (result->outcome == RECORD_DONE && *inbox->failure.cause) {
        result->outcome = RECORD_TRACE_FAILED;
        *error = inbox->failure;
    }

    if (inbox->stem) {
        result->save_count = (int64_t)inbox->files.count;
    } else {
        settle_trace(&inbox->files.items[0], result);
    }
    array_free(&inbox->files);
}
