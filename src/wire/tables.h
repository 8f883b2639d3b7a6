// Every table, declared once. From these lists come the row structs, the records in the ring, the
// schema in each trace file and the SQL tables. docs/tables.md says what each column means.
//
// Files name their tables and columns, so either may be added anywhere; neither may be renamed.
// Ring records go by position, so probe and recorder compare schema_fingerprint() when they meet.
#pragma once

#include "wire/code_tables.h"
#include "wire/cpu_tables.h"
#include "wire/memory_tables.h"
#include "wire/shader_tables.h"

// clang-format off

// TABLE(CONSTANT, RowType, name, traits); the columns are in CONSTANT_COLUMNS.
#define TABLES(TABLE)                                            \
    /* The run */                                                \
    TABLE(META,        MetaRow,        meta,        0)           \
    TABLE(PROCESS,     ProcessRow,     process,     AMENDED)     \
    TABLE(THREAD,      ThreadRow,      thread,      AMENDED)     \
    TABLE(DEVICE,      DeviceRow,      device,      AMENDED)     \
    TABLE(QUEUE,       QueueRow,       queue,       AMENDED)     \
    TABLE(PROPERTY,    PropertyRow,    property,    0)           \
    TABLE(NOTICE,      NoticeRow,      notice,      0)           \
    TABLE(LOSS,        LossRow,        loss,        0)           \
    TABLE(OVERHEAD,    OverheadRow,    overhead,    0)           \
    /* Time */                                                   \
    TABLE(FRAME,       FrameRow,       frame,       0)           \
    TABLE(CALL,        CallRow,        call,        DROPPABLE)   \
    TABLE(ZONE,        ZoneRow,        zone,        DROPPABLE)   \
    TABLE(EVENT,       EventRow,       event,       DROPPABLE)   \
    TABLE(STATISTIC,   StatisticRow,   statistic,   DROPPABLE)   \
    TABLE(CALIBRATION, CalibrationRow, calibration, DROPPABLE)   \
    TABLE(PRESENTATION, PresentationRow, presentation, DROPPABLE) \
    TABLE(COUNTER,     CounterRow,     counter,     DROPPABLE)   \
    /* Pipelines and state */                                    \
    TABLE(PIPELINE,    PipelineRow,    pipeline,    AMENDED)     \
    TABLE(SHADER,      ShaderRow,      shader,      0)           \
    TABLE(STATE,       StateRow,       state,       INTERNED)    \
    TABLE(ATTACHMENT,  AttachmentRow,  attachment,  INTERNED)    \
    TABLE(BARRIER,     BarrierRow,     barrier,     INTERNED)    \
    CODE_TABLES(TABLE)                                           \
    SHADER_TABLES(TABLE)                                         \
    CPU_TABLES(TABLE)                                            \
    MEMORY_TABLES(TABLE)                                         \
    /* Pictures */                                               \
    TABLE(IMAGE,       ImageRow,       image,       0)           \
    TABLE(TILE,        TileRow,        tile,        BULKY)       \
    TABLE(TILE_SHARE,  TileShareRow,   tile_share,  BULKY)       \
    /* Amendments to the rows of AMENDED tables */               \
    TABLE(RENAME,      RenameRow,      renaming,    0)           \
    TABLE(RETIRE,      RetireRow,      retirement,  0)

// The run

#define META_COLUMNS(C) C(TEXT, key) C(TEXT, value)

#define PROCESS_COLUMNS(C) \
    C(ID, id) C(NUMBER, pid) C(TEXT, name) C(TEXT, command) C(TIME, start_ns) C(TIME, end_ns)

#define THREAD_COLUMNS(C) C(ID, id) C(ID, process) C(NUMBER, tid) C(TEXT, name)

#define DEVICE_COLUMNS(C)                                                                 \
    C(ID, id) C(ID, process) C(ID, parent) C(TEXT, api) C(TEXT, name) C(TEXT, driver) \
    C(TIME, start_ns) C(TIME, end_ns)

#define QUEUE_COLUMNS(C) C(ID, id) C(ID, device) C(TEXT, kind) C(TEXT, name)

#define PROPERTY_COLUMNS(C) C(ID, object) C(TEXT, key) C(TEXT, value)

#define NOTICE_COLUMNS(C) C(ID, process) C(TIME, time_ns) C(TEXT, topic) C(TEXT, message)

#define LOSS_COLUMNS(C) C(ID, process) C(TEXT, what) C(NUMBER, count)

#define OVERHEAD_COLUMNS(C) C(ID, process) C(TIME, time_ns) C(TEXT, what) C(NUMBER, value)

// Time

#define FRAME_COLUMNS(C)                                                                   \
    C(ID, id) C(ID, process) C(ID, surface) C(NUMBER, number) C(TEXT, source)              \
    C(TIME, start_ns) C(NUMBER, duration_ns) C(NUMBER, gpu_busy_ns) C(NUMBER, draws)       \
    C(NUMBER, disturbed) C(NUMBER, startup) C(ID, thread)

#define CALL_COLUMNS(C)                                                                    \
    C(ID, id) C(ID, thread) C(TEXT, name) C(TIME, start_ns) C(NUMBER, duration_ns)         \
    C(TEXT, kind) C(ID, frame) C(ID, object)

#define ZONE_COLUMNS(C) \
    C(ID, id) C(ID, thread) C(TEXT, name) C(TIME, start_ns) C(NUMBER, duration_ns) C(TEXT, kind)

#define EVENT_COLUMNS(C)                                                                   \
    C(ID, id) C(ID, parent) C(ID, call) C(ID, queue) C(ID, frame) C(EVENT_KIND, kind)      \
    C(TEXT, name) C(TEXT, label) C(ID, pipeline) C(TIME, start_ns) C(NUMBER, duration_ns)  \
    C(NUMBER, estimated) C(OPTIONAL, draws) C(HASH, state) C(OPTIONAL, elements)           \
    C(OPTIONAL, instances) C(OPTIONAL, bytes) C(TEXT, changed) C(TEXT, redundant)

#define STATISTIC_COLUMNS(C) C(ID, event) C(ID, frame) C(TEXT, name) C(NUMBER, value)

#define PRESENTATION_COLUMNS(C) C(ID, surface) C(ID, frame) C(TIME, time_ns) C(NUMBER, refresh_ns)

#define CALIBRATION_COLUMNS(C) C(ID, device) C(TIME, time_ns) C(NUMBER, uncertainty_ns)

#define COUNTER_COLUMNS(C) \
    C(ID, process) C(ID, device) C(TEXT, name) C(TEXT, unit) C(TIME, time_ns) C(REAL, value) \
    C(OPTIONAL, duration_ns) C(TEXT, gpu)

// Pipelines and state

#define PIPELINE_COLUMNS(C) \
    C(ID, id) C(TEXT, name) C(HASH, hash) C(ID, device) C(TEXT, kind) C(ID, call) \
    C(HASH, state)

#define SHADER_COLUMNS(C) \
    C(ID, pipeline) C(TEXT, stage) C(TEXT, entry) C(HASH, hash) C(HASH, constants)

#define STATE_COLUMNS(C) C(HASH, hash) C(TEXT, key) C(TEXT, value)

#define ATTACHMENT_COLUMNS(C)                                                              \
    C(HASH, state) C(NUMBER, slot) C(TEXT, role) C(ID, resource) C(TEXT, format)           \
    C(OPTIONAL, samples) C(TEXT, load) C(TEXT, store)

#define BARRIER_COLUMNS(C)                                                                 \
    C(HASH, state) C(TEXT, scope) C(ID, resource) C(TEXT, part) C(TEXT, source_stages)     \
    C(TEXT, target_stages) C(TEXT, source_access) C(TEXT, target_access)                   \
    C(TEXT, old_layout) C(TEXT, new_layout) C(TEXT, reason)

// Pictures

#define IMAGE_COLUMNS(C)                                                                   \
    C(ID, id) C(ID, frame) C(ID, event) C(TEXT, kind) C(TEXT, name) C(NUMBER, width)       \
    C(NUMBER, height) C(ID, resource) C(NUMBER, layer) C(TEXT, format)                     \
    C(TEXT, colour_space) C(HASH, pixels) C(OPTIONAL, tile_size) C(TEXT, reason)

#define TILE_COLUMNS(C) \
    C(ID, image) C(NUMBER, x) C(NUMBER, y) C(NUMBER, ticks) C(NUMBER, fragments)

#define TILE_SHARE_COLUMNS(C) \
    C(ID, image) C(NUMBER, x) C(NUMBER, y) C(ID, pipeline) C(NUMBER, ticks)

// Amendments

#define RENAME_COLUMNS(C) C(ID, object) C(TIME, time_ns) C(TEXT, name)

#define RETIRE_COLUMNS(C) C(ID, object) C(TIME, time_ns)

// The values of an EVENT_KIND column are positions in this list, so it only grows at its end.
#define EVENT_KINDS(KIND)                                                                  \
    KIND(SUBMIT, submit) KIND(COMMAND_BUFFER, command_buffer) KIND(LABEL, label)           \
    KIND(PASS, pass) KIND(DRAW, draw) KIND(DISPATCH, dispatch) KIND(TRACE_RAYS, trace_rays) \
    KIND(BUILD, build) KIND(COPY, copy) KIND(CLEAR, clear) KIND(BARRIER, barrier)

// clang-format on
