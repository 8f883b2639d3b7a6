#include "support/unit.h"

#include "picture/texels.h"

#include <math.h>

// `bits` is the texel as a little-endian number.
static void assert_reads(const char *name, uint64_t bits, size_t size, const double expected[4]) {
    TexelFormat format;
    double values[4];
    assert_true(texel_format_parse(name, &format));
    assert_int_equal(format.size, size);

    texel_read(&format, (const unsigned char *)&bits, values);
    for (int channel = 0; channel < 4; channel++) {
        if (values[channel] != expected[channel]) {
            fail_msg("%s: channel %d is %g\n", name, channel, values[channel]);
        }
    }
}

#define RGBA(...) ((const double[4]){__VA_ARGS__})

TEST(byte_formats_list_channels_from_the_lowest_address) {
    assert_reads("R8G8B8A8_UINT", 0x04030201, 4, RGBA(1, 2, 3, 4));
    assert_reads("B8G8R8A8_SRGB", 0x00FF0033, 4, RGBA(1, 0, 0.2, 0));
    assert_reads("R8G8_SNORM", 0x807F, 2, RGBA(1, -1, 0, 1));
    assert_reads("R16G16_SINT", 0x0005FFFE, 4, RGBA(-2, 5, 0, 1));
}

TEST(packed_formats_list_channels_from_the_highest_bit) {
    assert_reads("A2B10G10R10_UINT_PACK32", 2U << 30 | 700 << 20 | 5 << 10 | 1023, 4,
                 RGBA(1023, 5, 700, 2));
    assert_reads("A2R10G10B10_UNORM_PACK32", 1023 << 20, 4, RGBA(1, 0, 0, 0));
    assert_reads("R5G6B5_UNORM_PACK16", 0x07E0, 2, RGBA(0, 1, 0, 1));
    assert_reads("X8_D24_UNORM_PACK32", 0xAB333333, 4, RGBA(0.2, 0, 0, 1));
}

TEST(floats_of_every_width_are_decoded) {
    assert_reads("R32G32_SFLOAT", 0xC0200000 * 0x100000000U + 0x3F000000, 8, RGBA(0.5, -2.5, 0, 1));
    assert_reads("R16G16B16A16_SFLOAT", 0x7C000001C0007BFF, 8, RGBA(65504, -2, 0x1p-24, INFINITY));
    assert_reads("B10G11R11_UFLOAT_PACK32", 0x200U << 22 | 0x3E0 << 11 | 0x380, 4,
                 RGBA(0.5, 1.5, 2, 1));
}

TEST(other_formats_are_refused) {
    const char *names[] = {"",        "BC1_RGB_UNORM_BLOCK",        "R64_SFLOAT", "R8", "R3_UNORM",
                           "S8_UINT", "R99999999999999999999_UNORM"};
    for (size_t index = 0; index < sizeof names / sizeof *names; index++) {
        TexelFormat format;
        assert_false(texel_format_parse(names[index], &format));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(byte_formats_list_channels_from_the_lowest_address),
        cmocka_unit_test(packed_formats_list_channels_from_the_highest_bit),
        cmocka_unit_test(floats_of_every_width_are_decoded),
        cmocka_unit_test(other_formats_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
