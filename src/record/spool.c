#include "record/spool.h"

#include "record/packed_rows.h"
#include "trace/writer.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    BATCH_WORDS = 1 << 15,
    LONGEST_BACKLOG = 128, // batches, of 256 KiB of rows or one blob each
};

// Rows of one table, which wait among those of the others.
typedef struct {
    TableId table;
    size_t count;
    size_t place; // in the batch's rows
} Bulk;

// Written in the order of its members.
typedef struct {
    Array(char) texts; // each terminated
    PackedRows rows;   // but for those of the bulks, which have no number before them
    Array(Bulk) bulks;
    uint64_t blob_hash;
    Array(unsigned char) blob;
    bool flushes;
} Batch;

struct Spool {
    TraceWriter *writer; // the thread's
    pthread_t thread;
    atomic_bool failed;
    Batch filling;

    pthread_mutex_t lock; // for all below
    pthread_cond_t changed;
    Array(Batch) backlog; // the first stays until it has been written
    Array(PackedRows) spare_rows;
    bool finishing;
};

static void write_row(void *writer, TableId table, const void *row) {
    trace_write_row(writer, table, row);
}

static void write_between(TraceWriter *writer, const Batch *batch, size_t first, size_t end) {
    if (first < end) {
        PackedRows rows = {.items = batch->rows.items + first, .count = end - first};
        packed_visit(&rows, write_row, writer);
    }
}

static void write_rows(TraceWriter *writer, const Batch *batch) {
    size_t next = 0;
    array_each (bulk, &batch->bulks) {
        write_between(writer, batch, next, bulk->place);
        trace_write_bulk(writer, bulk->table, batch->rows.items + bulk->place, bulk->count);
        next = bulk->place + bulk->count * (size_t)table_schemas[bulk->table].column_count;
    }
    write_between(writer, batch, next, batch->rows.count);
}

static void write_batch(TraceWriter *writer, Batch *batch) {
    for (size_t next = 0; next < batch->texts.count;) {
        size_t length = strlen(batch->texts.items + next);
        trace_add_text(writer, batch->texts.items + next, length);
        next += length + 1;
    }
    write_rows(writer, batch);
    if (batch->blob.count) {
        trace_write_blob(writer, batch->blob_hash, batch->blob.items, batch->blob.count);
    }
    if (batch->flushes) {
        trace_flush(writer);
    }

    array_free(&batch->texts);
    array_free(&batch->bulks);
    array_free(&batch->blob);
    batch->rows.count = 0;
}

static void *work(void *context) {
    Spool *spool = context;
    pthread_mutex_lock(&spool->lock);
    while (spool->backlog.count || !spool->finishing) {
        if (spool->backlog.count == 0) {
            pthread_cond_wait(&spool->changed, &spool->lock);
            continue;
        }

        Batch batch = spool->backlog.items[0];
        pthread_mutex_unlock(&spool->lock);
        write_batch(spool->writer, &batch);
        spool->failed = trace_writer_failure(spool->writer);

        pthread_mutex_lock(&spool->lock);
        memmove(spool->backlog.items, spool->backlog.items + 1,
                --spool->backlog.count * sizeof batch);
        array_add(&spool->spare_rows, batch.rows);
        pthread_cond_broadcast(&spool->changed);
    }
    pthread_mutex_unlock(&spool->lock);
    return NULL;
}

Spool *spool_start(int descriptor) {
    Spool *spool = allocate(1, sizeof *spool);
    spool->writer = trace_writer_create(descriptor);
    pthread_mutex_init(&spool->lock, NULL);
    pthread_cond_init(&spool->changed, NULL);
    if (pthread_create(&spool->thread, NULL, work, spool) != 0) {
        out_of_memory();
    }
    return spool;
}

// Returns once no more than `most_left` batches are waiting.
static void hand_over(Spool *spool, size_t most_left) {
    pthread_mutex_lock(&spool->lock);
    array_add(&spool->backlog, spool->filling);
    pthread_cond_broadcast(&spool->changed);
    while (spool->backlog.count > most_left) {
        pthread_cond_wait(&spool->changed, &spool->lock);
    }

    spool->filling = (Batch){0};
    if (spool->spare_rows.count) {
        spool->filling.rows = spool->spare_rows.items[--spool->spare_rows.count];
    }
    pthread_mutex_unlock(&spool->lock);
}

void spool_add_text(Spool *spool, const char *bytes, size_t length) {
    if (spool) {
        array_append(&spool->filling.texts, bytes, length);
        array_add(&spool->filling.texts, '\0');
    }
}

void spool_add_row(Spool *spool, TableId table, const void *row) {
    if (spool) {
        packed_add(&spool->filling.rows, table, row);
    }
    if (spool && spool->filling.rows.count > BATCH_WORDS - MAX_COLUMNS - 1) {
        hand_over(spool, LONGEST_BACKLOG);
    }
}

void spool_add_bulk(Spool *spool, TableId table, const void *rows, size_t count) {
    if (!spool || !count) {
        return;
    }

    Batch *batch = &spool->filling;
    size_t words = count * (size_t)table_schemas[table].column_count;
    if (batch->rows.count + words > BATCH_WORDS - MAX_COLUMNS - 1) {
        hand_over(spool, LONGEST_BACKLOG);
    }
    array_add(&batch->bulks, (Bulk){table, count, batch->rows.count});
    array_append(&batch->rows, rows, words);
}

// Images are large, and so get a shorter backlog.
void spool_add_blob(Spool *spool, uint64_t hash, const void *bytes, size_t size) {
    if (spool) {
        spool->filling.blob_hash = hash;
        array_append(&spool->filling.blob, bytes, size);
        hand_over(spool, 1 + LONGEST_BACKLOG / (1 + size / (BATCH_WORDS * sizeof(int64_t))));
    }
}

static void flush(Spool *spool, size_t most_left) {
    if (spool) {
        spool->filling.flushes = true;
        hand_over(spool, most_left);
    }
}

void spool_flush_soon(Spool *spool) {
    flush(spool, LONGEST_BACKLOG);
}

void spool_flush_now(Spool *spool) {
    flush(spool, 0);
}

bool spool_has_failed(const Spool *spool) {
    return spool && spool->failed;
}

bool spool_finish(Spool *spool, Error *error) {
    if (!spool) {
        return true;
    }
    spool_flush_now(spool);

    pthread_mutex_lock(&spool->lock);
    spool->finishing = true;
    pthread_cond_broadcast(&spool->changed);
    pthread_mutex_unlock(&spool->lock);
    pthread_join(spool->thread, NULL);
    bool written = trace_writer_close(spool->writer, error);

    array_each (rows, &spool->spare_rows) {
        array_free(rows);
    }
    array_free(&spool->spare_rows);
    array_free(&spool->filling.rows);
    array_free(&spool->backlog);
    free(spool);
    return written;
}
