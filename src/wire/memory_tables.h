// The tables about GPU memory, as part of the list in wire/tables.h.
#pragma once

// clang-format off

#define MEMORY_TABLES(TABLE)                                     \
    TABLE(HEAP,         HeapRow,        heap,         0)         \
    TABLE(BUDGET,       BudgetRow,      budget,       DROPPABLE) \
    TABLE(ALLOCATION,   AllocationRow,  allocation,   AMENDED)   \
    TABLE(RESOURCE,     ResourceRow,    resource,     AMENDED)   \
    TABLE(BINDING,      BindingRow,     binding,      AMENDED)   \
    TABLE(MEMORY_EVENT, MemoryEventRow, memory_event, 0)         \
    TABLE(STACK_FRAME,  StackFrameRow,  stack_frame,  0)         \
    TABLE(SNAPSHOT,     SnapshotRow,    snapshot,     0)

#define HEAP_COLUMNS(C) C(ID, id) C(ID, device) C(TEXT, name) C(NUMBER, size)

#define BUDGET_COLUMNS(C) C(ID, heap) C(TIME, time_ns) C(NUMBER, budget) C(NUMBER, usage)

#define ALLOCATION_COLUMNS(C)                                                               \
    C(ID, id) C(ID, heap) C(NUMBER, size) C(ID, stack) C(TIME, start_ns) C(TIME, end_ns)    \
    C(TEXT, name) C(NUMBER, implicit) C(NUMBER, imported) C(HASH, state)

#define RESOURCE_COLUMNS(C)                                                                 \
    C(ID, id) C(ID, device) C(TEXT, kind) C(TEXT, name) C(NUMBER, size) C(NUMBER, implicit) \
    C(ID, stack) C(TIME, start_ns) C(TIME, end_ns) C(NUMBER, estimated) C(ID, parent)       \
    C(HASH, state) C(OPTIONAL, offset)

#define BINDING_COLUMNS(C)                                                                  \
    C(ID, id) C(ID, resource) C(ID, allocation) C(NUMBER, offset) C(NUMBER, size)           \
    C(TIME, start_ns) C(TIME, end_ns)

#define MEMORY_EVENT_COLUMNS(C) \
    C(ID, object) C(TIME, time_ns) C(TEXT, action) C(OPTIONAL, size) C(ID, stack)

#define STACK_FRAME_COLUMNS(C)                                                              \
    C(ID, stack) C(NUMBER, depth) C(TEXT, function) C(TEXT, file) C(OPTIONAL, line)         \
    C(TEXT, module) C(TEXT, build_id) C(OPTIONAL, address) C(NUMBER, internal)

#define SNAPSHOT_COLUMNS(C) C(TEXT, name) C(TIME, time_ns)

// clang-format on
