#include "probe/gl/batch.h"

#include "probe/core/stream.h"

Batch *batch_new(Batches *batches) {
    Batch *batch = batches->spare;
    if (batch) {
        batches->spare = batch->next;
    } else {
        batch = calloc(1, sizeof *batch);
    }

    if (!batch || !array_try_reserve(&batch->entries, 1)) {
        free(batch);
        count_loss(LOSS_NO_MEMORY, 1);
        return NULL;
    }
    batch->entries.count = batch->stamps.count = 0;
    batch->spoiled = false;
    batch->next = NULL;
    return batch;
}

void batch_enqueue(Batches *batches, Batch *batch) {
    *(batches->oldest ? &batches->newest->next : &batches->oldest) = batch;
    batches->newest = batch;
    batches->count++;
}

static void publish_events(Batch *batch, bool timed) {
    const Stamp *stamps = batch->stamps.items;
    Id frame = batch->entries.items[0].event.frame;
    int64_t untimed = 0;

    array_each (entry, &batch->entries) {
        EventRow *event = &entry->event;
        event->frame = frame;
        event->start_ns = event->duration_ns = MISSING;
        if (timed && entry->begin && entry->end) {
            event->start_ns = stamps[entry->begin - 1].time_ns;
            event->duration_ns = stamps[entry->end - 1].time_ns - event->start_ns;
        } else {
            untimed += entry->begin != 0;
        }
        publish(event);
    }
    count_loss(LOSS_UNTIMED, untimed);
}

// A frame whose every draw is listed is slow already, and may wait for the recorder.
void publish_oldest_batch(Batches *batches, bool timed) {
    Batch *batch = batches->oldest;
    if (batch->detail == DETAIL_DRAWS) {
        stream_wait_for_room(true);
    }
    publish_events(batch, timed);
    stream_wait_for_room(false);

    array_each (stamp, &batch->stamps) {
        if (stamp->query && !array_try_add(&batches->idle_queries, stamp->query)) {
            break;
        }
    }

    batches->oldest = batch->next;
    batches->count--;
    batch->next = batches->spare;
    batches->spare = batch;
}

void batches_free(Batches *batches) {
    while (batches->spare) {
        Batch *batch = batches->spare;
        batches->spare = batch->next;
        array_free(&batch->entries);
        array_free(&batch->stamps);
        free(batch);
    }
    array_free(&batches->idle_queries);
    handles_free(&batches->own_queries, NULL);
}
