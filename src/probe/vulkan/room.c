#include "probe/vulkan/room.h"

#include "base/range.h"
#include "probe/vulkan/device.h"

#include <stdlib.h>

// Sizes are powers of two. They share slabs, since allocations are slow and a device allows few.
// A size that is in demand gets twice the parts each time, within a limit.
enum {
    SMALLEST_SIZE = 1 << 10,
    SMALLEST_SLAB = 64 << 10,
    LARGEST_SHARED_SLAB = 8 << 20,
    MOST_PARTS = SMALLEST_SLAB / SMALLEST_SIZE
};

struct RoomSlab {
    RoomSlab *next;
    OwnBuffer buffer;
    Room parts[MOST_PARTS];
};

static VkDeviceSize size_of_class(int size_class) {
    return (VkDeviceSize)SMALLEST_SIZE << size_class;
}

static void make_spare(RoomStore *store, Room *room) {
    RoomShelf *shelf = &store->shelves[room->purpose][room->size_class];
    room->next = shelf->spare;
    shelf->spare = room;
}

static VkDeviceSize parts_to_add(const RoomShelf *shelf, int64_t size) {
    int64_t wanted = larger(SMALLEST_SLAB / size, shelf->count);
    int64_t most = smaller(MOST_PARTS, LARGEST_SHARED_SLAB / size);
    return (VkDeviceSize)larger(1, smaller(wanted, most));
}

static void add_slab(Device *device, BufferPurpose purpose, int size_class) {
    RoomStore *store = &device->rooms;
    RoomShelf *shelf = &store->shelves[purpose][size_class];
    VkDeviceSize size = size_of_class(size_class);
    VkDeviceSize part_count = parts_to_add(shelf, (int64_t)size);
    RoomSlab *slab = calloc(1, sizeof *slab);
    if (!slab || !own_buffer_create(device, &slab->buffer, size * part_count, purpose)) {
        free(slab);
        return;
    }
    slab->next = store->slabs;
    store->slabs = slab;
    shelf->count += (uint32_t)part_count;

    const OwnBuffer *buffer = &slab->buffer;
    for (size_t index = 0; index < part_count; index++) {
        slab->parts[index] = (Room){
            .buffer = buffer->handle,
            .offset = index * size,
            .mapped = buffer->mapped ? (char *)buffer->mapped + index * size : NULL,
            .address = buffer->address + index * size,
            .purpose = purpose,
            .size_class = size_class,
        };
        make_spare(store, &slab->parts[index]);
    }
}

Room *room_borrow(Device *device, BufferPurpose purpose, VkDeviceSize size) {
    int size_class = 0;
    while (size_of_class(size_class) < size) {
        if (++size_class == ROOM_SIZE_CLASSES) {
            return NULL;
        }
    }

    RoomShelf *shelf = &device->rooms.shelves[purpose][size_class];
    pthread_mutex_lock(&device->rooms.lock);
    if (!shelf->spare) {
        add_slab(device, purpose, size_class);
    }

    Room *room = shelf->spare;
    if (room) {
        shelf->spare = room->next;
        room->next = NULL;
    }
    pthread_mutex_unlock(&device->rooms.lock);
    return room;
}

Room *room_borrow_into(Room **list, Device *device, BufferPurpose purpose, VkDeviceSize size) {
    Room *room = room_borrow(device, purpose, size);
    if (room) {
        room->next = *list;
        *list = room;
    }
    return room;
}

int64_t rooms_size(const Room *rooms) {
    int64_t size = 0;
    for (; rooms; rooms = rooms->next) {
        size += (int64_t)size_of_class(rooms->size_class);
    }
    return size;
}

void room_copy(const Device *device, VkCommandBuffer commands, const Room *from, const Room *to,
               VkDeviceSize size) {
    VkBufferCopy region = {from->offset, to->offset, size};
    device->next.CmdCopyBuffer(commands, from->buffer, to->buffer, 1, &region);
}

void rooms_return(Device *device, Room *rooms) {
    if (!rooms) {
        return;
    }

    pthread_mutex_lock(&device->rooms.lock);
    while (rooms) {
        Room *room = rooms;
        rooms = room->next;
        make_spare(&device->rooms, room);
    }
    pthread_mutex_unlock(&device->rooms.lock);
}

void rooms_free(Device *device) {
    while (device->rooms.slabs) {
        RoomSlab *slab = device->rooms.slabs;
        device->rooms.slabs = slab->next;
        own_buffer_destroy(device, &slab->buffer);
        free(slab);
    }
}
