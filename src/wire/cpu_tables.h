// The tables that --cpu fills, as part of the list in wire/tables.h.
#pragma once

// clang-format off

#define CPU_TABLES(TABLE)                                        \
    TABLE(CPU_THREAD, CpuThreadRow, cpu_thread, AMENDED)         \
    TABLE(CPU_PATH,   CpuPathRow,   cpu_path,   0)               \
    TABLE(CPU_SPAN,   CpuSpanRow,   cpu_span,   DROPPABLE)       \
    TABLE(CPU_SAMPLE, CpuSampleRow, cpu_sample, DROPPABLE)

#define CPU_THREAD_COLUMNS(C) C(ID, id) C(ID, process) C(NUMBER, tid) C(TEXT, name)

#define CPU_PATH_COLUMNS(C) \
    C(ID, id) C(ID, parent) C(TEXT, function) C(TEXT, module) C(TEXT, file) C(NUMBER, internal)

#define CPU_SPAN_COLUMNS(C) \
    C(ID, cpu_thread) C(TEXT, state) C(TIME, start_ns) C(NUMBER, duration_ns) C(ID, cpu_path)

#define CPU_SAMPLE_COLUMNS(C) \
    C(ID, cpu_thread) C(TIME, time_ns) C(NUMBER, weight_ns) C(ID, cpu_path)

// clang-format on
