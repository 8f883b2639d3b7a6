// The tables that --capture shaders fills, as part of the list in wire/tables.h.
#pragma once

// clang-format off

#define SHADER_TABLES(TABLE)                                                         \
    TABLE(SHADER_PROFILE,     ShaderProfileRow,     shader_profile,     0)           \
    TABLE(SHADER_BLOCK,       ShaderBlockRow,       shader_block,       BULKY)       \
    TABLE(SHADER_INSTRUCTION, ShaderInstructionRow, shader_instruction, BULKY)       \
    TABLE(SHADER_LINE,        ShaderLineRow,        shader_line,        BULKY)       \
    TABLE(WAVE,               WaveRow,              wave,               BULKY)

#define SHADER_PROFILE_COLUMNS(C)                                                           \
    C(ID, id) C(ID, frame) C(ID, pipeline) C(TEXT, stage) C(TEXT, entry) C(HASH, hash)      \
    C(NUMBER, invocations) C(NUMBER, waves) C(NUMBER, timed_waves) C(OPTIONAL, wave_size)   \
    C(REAL, active_lanes) C(NUMBER, ticks) C(TEXT, basis) C(NUMBER, rays)                   \
    C(NUMBER, ray_queries) C(REAL, clock_ticks) C(REAL, slowdown)

#define SHADER_BLOCK_COLUMNS(C)                                                             \
    C(ID, shader_profile) C(NUMBER, function) C(NUMBER, label) C(NUMBER, position)          \
    C(NUMBER, instructions) C(NUMBER, executions) C(NUMBER, samples) C(REAL, active_lanes)  \
    C(NUMBER, ticks) C(TEXT, basis)

#define SHADER_INSTRUCTION_COLUMNS(C)                                                       \
    C(ID, shader_profile) C(NUMBER, position) C(TEXT, class) C(OPTIONAL, callee)            \
    C(TEXT, file) C(OPTIONAL, line) C(NUMBER, executions) C(NUMBER, ticks)

#define SHADER_LINE_COLUMNS(C)                                                              \
    C(ID, pipeline) C(TEXT, stage) C(TEXT, file) C(NUMBER, line) C(NUMBER, executions)      \
    C(NUMBER, ticks) C(ID, frame) C(ID, shader_profile) C(HASH, hash) C(REAL, active_lanes) \
    C(TEXT, basis)

#define WAVE_COLUMNS(C)                                                                     \
    C(ID, shader_profile) C(ID, frame) C(ID, event) C(ID, pipeline) C(TEXT, stage)          \
    C(TIME, start_ns) C(NUMBER, duration_ns) C(NUMBER, lanes) C(NUMBER, weight)             \
    C(NUMBER, timed) C(NUMBER, rays) C(NUMBER, estimated)

// clang-format on
