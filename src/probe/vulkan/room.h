// Parts of buffers of our own, lent out and reused until the device goes. Safe from any thread.
#pragma once

#include "probe/vulkan/own_memory.h"

#include <pthread.h>

typedef struct Room {
    struct Room *next; // the borrower's to use
    VkBuffer buffer;
    VkDeviceSize offset;
    void *mapped; // this and the next are at `offset`, if the purpose has them
    VkDeviceAddress address;
    BufferPurpose purpose;
    int size_class;
} Room;

enum {
    ROOM_SIZE_CLASSES = 20
};

typedef struct RoomSlab RoomSlab;

// The rooms of one purpose and size.
typedef struct {
    Room *spare;
    uint32_t count;
} RoomShelf;

typedef struct {
    pthread_mutex_t lock;
    RoomSlab *slabs;
    RoomShelf shelves[BUFFER_PURPOSES][ROOM_SIZE_CLASSES];
} RoomStore;

// At least `size` bytes, in no known state. NULL if the driver has no memory.
Room *room_borrow(Device *device, BufferPurpose purpose, VkDeviceSize size);

// The same, added to the borrower's list.
Room *room_borrow_into(Room **list, Device *device, BufferPurpose purpose, VkDeviceSize size);

// Of a list of rooms, in bytes.
int64_t rooms_size(const Room *rooms);

// Records a copy of the start of one room to that of another.
void room_copy(const Device *device, VkCommandBuffer commands, const Room *from, const Room *to,
               VkDeviceSize size);

// Takes back a list of rooms, which the GPU must be done with.
void rooms_return(Device *device, Room *rooms);

void rooms_free(Device *device);
