#include "counters/own/own.h"

#include "base/clock.h"
#include "base/range.h"

// Work that ends further ahead than this was placed by a broken clock.
#define MOST_LEAD (60 * SECOND)

static DeviceTally *find_device(const OwnCounters *own, Id id) {
    array_each (device, &own->devices) {
        if (device->id == id) {
            return device;
        }
    }
    return NULL;
}

static DeviceTally *device_behind(const OwnCounters *own, Id object) {
    return find_device(own, (Id)map_get(&own->device_of, (uint64_t)object));
}

static void see_device(OwnCounters *own, const DeviceRow *row) {
    array_add(&own->devices, (DeviceTally){.id = row->id,
                                           .process = row->process,
                                           .is_nested = row->parent,
                                           .busy.written_ns = MISSING});
}

void own_counters_see_heap(OwnCounters *own, const HeapRow *heap, const char *name) {
    DeviceTally *device = find_device(own, heap->device);
    if (device && !(name && strstr(name, "host"))) {
        map_put(&own->device_of, (uint64_t)heap->id, (uint64_t)device->id);
        array_add(&device->memory.heaps, (LocalHeap){heap->id, heap->size, MISSING});
        device->memory.has_news = true;
    }
}

static void see_budget(const OwnCounters *own, const BudgetRow *row) {
    DeviceTally *device = device_behind(own, row->heap);
    if (!device) {
        return;
    }

    array_each (heap, &device->memory.heaps) {
        *heap = heap->id == row->heap ? (LocalHeap){row->heap, row->budget, row->usage} : *heap;
    }
    device->memory.has_news = true;
}

static void count_bytes(DeviceTally *device, int64_t bytes) {
    device->memory.allocated = add_clamped(device->memory.allocated, bytes);
    device->memory.has_news = true;
}

static void see_allocation(OwnCounters *own, const AllocationRow *row) {
    DeviceTally *device = device_behind(own, row->heap);
    if (device && row->size > 0 && row->end_ns == MISSING) {
        map_put(&own->device_of, (uint64_t)row->id, (uint64_t)device->id);
        map_put(&own->sizes, (uint64_t)row->id, (uint64_t)row->size);
        count_bytes(device, row->size);
    }
}

static void see_retirement(OwnCounters *own, Id object) {
    int64_t size = (int64_t)map_get(&own->sizes, (uint64_t)object);
    DeviceTally *holder = size ? device_behind(own, object) : NULL;
    if (holder) {
        count_bytes(holder, -size);
    }
    map_remove(&own->sizes, (uint64_t)object);
    map_remove(&own->device_of, (uint64_t)object);

    DeviceTally *device = find_device(own, object);
    if (device) {
        device->has_ended = true;
    }
}

static void see_event(OwnCounters *own, const EventRow *event) {
    bool is_wanted = !event->parent || own->amounts.waiting.count;
    DeviceTally *device = is_wanted ? device_behind(own, event->queue) : NULL;
    if (!device || event->start_ns == MISSING) {
        return;
    }

    Span span = span_of(event->start_ns, event->duration_ns);
    if (!event->parent && !device->is_nested && span.end <= own->now_ns + MOST_LEAD) {
        busy_tally_add(&device->busy, span);
    }
    amounts_see_event(&own->amounts, event, device);
}

void own_counters_see(OwnCounters *own, TableId table, const void *row) {
    const QueueRow *queue = row;
    switch (table) {
    case TABLE_EVENT:
        see_event(own, row);
        break;
    case TABLE_FRAME:
        amounts_see_frame(&own->amounts, row);
        break;
    case TABLE_STATISTIC:
        amounts_see_statistic(&own->amounts, row);
        break;
    case TABLE_DEVICE:
        see_device(own, row);
        break;
    case TABLE_QUEUE:
        map_put(&own->device_of, (uint64_t)queue->id, (uint64_t)queue->device);
        break;
    case TABLE_BUDGET:
        see_budget(own, row);
        break;
    case TABLE_ALLOCATION:
        see_allocation(own, row);
        break;
    case TABLE_RETIRE:
        see_retirement(own, ((const RetireRow *)row)->object);
        break;
    default:
        break;
    }
}

void own_counters_end_process(OwnCounters *own, Id process) {
    array_each (device, &own->devices) {
        device->has_ended |= device->process == process;
    }
}

static void forget_device(OwnCounters *own, DeviceTally *device) {
    array_each (heap, &device->memory.heaps) {
        map_remove(&own->device_of, (uint64_t)heap->id);
    }
    array_free(&device->memory.heaps);
    array_free(&device->busy.work);
    *device = own->devices.items[--own->devices.count];
}

void own_counters_write(OwnCounters *own, const Occasion *occasion) {
    own->now_ns = occasion->now_ns;
    amounts_write(&own->amounts, occasion, false);

    for (size_t index = own->devices.count; index-- > 0;) {
        DeviceTally *device = &own->devices.items[index];
        write_busy_samples(device, occasion);
        write_memory_samples(device, occasion);
        if (device->has_ended) {
            forget_device(own, device);
        }
    }
}

void own_counters_finish(OwnCounters *own, const Occasion *occasion) {
    array_each (device, &own->devices) {
        device->has_ended = true;
    }
    amounts_write(&own->amounts, occasion, true);
    own_counters_write(own, occasion);

    array_free(&own->devices);
    map_free(&own->device_of);
    map_free(&own->sizes);
    amounts_free(&own->amounts);
}
