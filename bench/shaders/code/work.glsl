// A comment in capitals marks a line that the tests and the benchmark look for.
#extension GL_EXT_buffer_reference : require

layout(buffer_reference) buffer Results {
    uint values[];
};

// As in scene.h.
layout(push_constant) uniform Work {
    Results results;
    uvec2 world;
    uint side;
    uint turns;
} work;

// In whole numbers, so that no compiler's rounding can change a result.
#define STIR(x) x = (x ^ x >> 15) * 0x2C1B3C6Du + 1u
#define STIR_WELL(x) STIR(x); STIR(x); STIR(x); STIR(x); STIR(x); STIR(x)
#define GRIND(x) STIR_WELL(x); STIR_WELL(x); STIR_WELL(x); STIR_WELL(x)

uint two_loops(uint value) {
    for (uint turn = 0u; turn < work.turns; turn++) {
        GRIND(value); // SHORT
    }
    for (uint turn = 0u; turn < 9u * work.turns; turn++) {
        GRIND(value); // LONG
    }
    return value;
}
