// The tables about what shaders were compiled to, as part of the list in wire/tables.h.
#pragma once

// clang-format off

#define CODE_TABLES(TABLE)                                          \
    TABLE(LINKED_LIBRARY, LinkedLibraryRow,  linked_library, 0)     \
    TABLE(EXECUTABLE,     ExecutableRow,     executable,     0)     \
    TABLE(REPRESENTATION, RepresentationRow, representation, 0)     \
    TABLE(SOURCE_FILE,    SourceFileRow,     source_file,    0)     \
    TABLE(PC_SAMPLE,      PcSampleRow,       pc_sample,      0)     \
    TABLE(COMPUTE_UNIT,   ComputeUnitRow,    compute_unit,   0)

#define LINKED_LIBRARY_COLUMNS(C) C(ID, pipeline) C(ID, library)

#define EXECUTABLE_COLUMNS(C)                                                               \
    C(ID, id) C(ID, pipeline) C(TEXT, name) C(TEXT, stages) C(OPTIONAL, wave_size)          \
    C(NUMBER, registers) C(NUMBER, shared_bytes) C(HASH, state)

#define REPRESENTATION_COLUMNS(C) C(ID, executable) C(TEXT, name) C(HASH, text)

#define SOURCE_FILE_COLUMNS(C) C(HASH, shader) C(TEXT, name) C(HASH, text)

#define PC_SAMPLE_COLUMNS(C)                                                                \
    C(HASH, shader) C(TEXT, entry) C(NUMBER, offset) C(TEXT, file) C(OPTIONAL, line)        \
    C(TEXT, reason) C(NUMBER, samples)

#define COMPUTE_UNIT_COLUMNS(C)                                                             \
    C(ID, device) C(OPTIONAL, count) C(OPTIONAL, wave_size) C(OPTIONAL, waves)              \
    C(OPTIONAL, groups) C(OPTIONAL, partitions) C(OPTIONAL, registers)                      \
    C(OPTIONAL, register_step) C(OPTIONAL, shared_bytes) C(OPTIONAL, shared_step)           \
    C(OPTIONAL, shared_reserved)

// clang-format on
