#include "probe/vulkan/indirect.h"

#include "base/range.h"
#include "probe/vulkan/own_commands.h"
#include "probe/vulkan/stamp.h"

enum {
    // A recording's arguments beyond this are not read.
    ARGUMENTS_SIZE = 256 << 10,
    WORDS_READ = 3,
};

void indirect_note(CommandBuffer *buffer, const IndirectSource *source) {
    Recording *recording = buffer->recording;
    if (buffer->action && buffer->detail == DETAIL_DRAWS &&
        array_try_add(&recording->indirect, (IndirectRead){.source = *source})) {
        buffer->action->is_indirect = true;
    }
}

void indirect_inherit(CommandBuffer *buffer, const Recording *secondary) {
    Recording *recording = buffer->recording;
    if (!array_try_reserve(&recording->indirect,
                           recording->indirect.count + secondary->indirect.count)) {
        recording->lists_are_spoilt = true;
        return;
    }

    // Outside a pass, the secondary itself may have changed the arguments since it used them.
    array_each (read, &secondary->indirect) {
        IndirectSource source = buffer->in_pass ? read->source : (IndirectSource){0};
        recording->indirect.items[recording->indirect.count++] = (IndirectRead){.source = source};
    }
}

static void copy_words(CommandBuffer *buffer, VkBuffer source, VkDeviceSize offset,
                       VkDeviceSize size) {
    Recording *recording = buffer->recording;
    VkBufferCopy region = {offset, recording->arguments->offset + recording->arguments_size, size};
    buffer->next->CmdCopyBuffer(buffer->handle, source, recording->arguments->buffer, 1, &region);
    recording->arguments_size += size;
}

// The count comes first, then the commands with whatever lies between them.
static void copy_one(CommandBuffer *buffer, IndirectRead *read) {
    const IndirectSource *source = &read->source;
    VkDeviceSize used = buffer->recording->arguments_size + sizeof(uint32_t) * (1 + WORDS_READ);
    if (!source->buffer || source->most == 0 || used > ARGUMENTS_SIZE) {
        return;
    }

    uint32_t stride = source->most > 1 ? source->stride : 0;
    read->count =
        stride ? (uint32_t)smaller(source->most, (int64_t)(ARGUMENTS_SIZE - used) / stride + 1) : 1;
    read->place = buffer->recording->arguments_size;
    if (source->count_buffer) {
        copy_words(buffer, source->count_buffer, source->count_offset, sizeof(uint32_t));
    }
    copy_words(buffer, source->buffer, source->offset,
               (VkDeviceSize)(read->count - 1) * stride + WORDS_READ * sizeof(uint32_t));
}

void indirect_copy(CommandBuffer *buffer) {
    Recording *recording = buffer->recording;
    if (!recording || recording->indirect_copied == recording->indirect.count ||
        buffer->is_secondary || buffer->in_pass || buffer->stamps_forbidden || !buffer->may_stamp) {
        return;
    }
    recording->arguments = recording->arguments
                               ? recording->arguments
                               : room_borrow(buffer->device, FOR_READBACK, ARGUMENTS_SIZE);
    if (!recording->arguments) {
        return;
    }

    full_barrier(buffer->device, buffer->handle);
    while (recording->indirect_copied < recording->indirect.count) {
        copy_one(buffer, &recording->indirect.items[recording->indirect_copied++]);
    }
    full_barrier(buffer->device, buffer->handle);
    stamp_expire(buffer);
}

IndirectArguments indirect_arguments(const Recording *primary, const void *copies, size_t number) {
    if (!copies || primary->lists_are_spoilt || number >= primary->indirect.count ||
        primary->indirect.items[number].count == 0) {
        return (IndirectArguments){0};
    }

    const IndirectRead *read = &primary->indirect.items[number];
    IndirectArguments arguments = {
        .words = (const uint32_t *)((const char *)copies + read->place),
        .stride = read->source.stride / sizeof(uint32_t),
        .count = read->count,
        .is_grid = read->source.is_grid,
    };
    if (read->source.count_buffer) {
        arguments.count = (uint32_t)smaller(arguments.count, *arguments.words++);
    }
    return arguments;
}
