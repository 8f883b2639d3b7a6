"""Heatmaps and pipeline statistics of scenes whose costs and fragments are known."""

import statistics
from pathlib import Path

import pytest

from support import drivers
from support.noise import check_costs_of_1_2_4_8
from support.pictures import DEFAULT_FRAME, capture, save_pngs

HEATMAP = ("--capture", "heatmap")

# The bands cover 128x40 pixels, so the last row of tiles is half full.
BAND_FRAGMENTS = [256] * 16 + [128] * 8


def fragments(captured, image):
    return [tile["fragments"] for tile in captured.tiles(image)]


def test_bands_read_one_two_four_eight(validated_strobo):
    def median_tiles():
        """Medians, since a tile's clock also runs while the driver's thread is preempted."""
        captured = capture(validated_strobo, "bands", options=(*HEATMAP, "--frames", "1-6"))
        tiles = captured.trace.rows(
            """SELECT x / 2, ticks FROM tile JOIN image ON image.id = tile.image
               WHERE event IS NULL AND fragments = 256"""
        )
        assert len(tiles) == 6 * 16
        return [statistics.median(each for at, each in tiles if at == band) for band in range(4)]

    check_costs_of_1_2_4_8(median_tiles)


@pytest.mark.parametrize(
    "way", ["inline", "libraries", "derivatives", "objects", "sets", "secondary", "inner", "once"]
)
def test_each_way_to_draw_gives_exact_fragments_and_pipelines(validated_strobo, way):
    captured = capture(validated_strobo, "bands", way, options=HEATMAP)
    of_pass, of_frame = captured.images()
    owners = captured.trace.rows(
        """SELECT DISTINCT x, pipeline.name FROM tile_share
           JOIN pipeline ON pipeline.id = tile_share.pipeline WHERE ticks > 0 ORDER BY x"""
    )

    assert (of_pass["event_kind"], of_pass["number"]) == ("pass", DEFAULT_FRAME)
    assert (of_frame["event"], of_frame["number"]) == (None, DEFAULT_FRAME)
    assert fragments(captured, of_pass) == fragments(captured, of_frame) == BAND_FRAGMENTS
    assert owners == [(x, f"band {2 ** (x // 2)}") for x in range(8)]
    assert captured.disturbed() == (list(range(7)) if way == "once" else [DEFAULT_FRAME])


def test_generated_commands_run_the_pipeline_that_they_name(validated_strobo):
    """So of the first band's three draws, two are counted."""
    captured = capture(validated_strobo, "bands", "generated", options=HEATMAP, notices=1)

    assert fragments(captured, captured.image(event=None))[:8] == [512] * 2 + [256] * 6
    assert "device-generated commands" in captured.trace.value("SELECT message FROM notice")


@pytest.mark.parametrize("way", ["binaries", "stored"])
def test_pipelines_from_binaries_run_unchanged_and_are_named(plain_strobo, way):
    trace = capture(plain_strobo, "bands", way, options=HEATMAP, notices=1).trace

    assert "made it from binaries" in trace.value("SELECT message FROM notice")
    assert trace.value("SELECT count(*) FROM tile") == 0


def fragments_per_pixel(captured):
    """For each pass, in the upper left, upper right, lower left and lower right tiles."""
    return {
        image["label"]: [count / 256 for count in fragments(captured, image)]
        for image in captured.images(kind="heatmap", event_kind="pass")
    }


def test_early_rejection_is_kept_unless_it_could_change_the_result(validated_strobo):
    captured = capture(validated_strobo, "coverage")

    # Lavapipe 22.3 skips hidden fragments even where the shader stores, unless it sets their depth.
    is_old = "Mesa 22" in captured.trace.value("SELECT driver FROM device")
    walled = 1 if is_old else 2

    assert fragments_per_pixel(captured) == {
        "pattern": [1, 1, 1, 1],
        "early": [1, 1, 1, 1],
        "discard": [walled, 2, walled, 1],
        "demote": [walled, 2, walled, 1],
        "depth": [2, 2, 2, 1],
        "alpha": [walled, 2, walled, 1],
        "store": [walled, 1, walled, 1],
        "linked": [1, 1, 1, 1],
        "glass": [1, 2, 1, 2],
    }


@pytest.mark.parametrize("making", ["modules", "libraries", "objects"])
def test_early_rejection_follows_dynamic_state(plain_strobo, making):
    plain_strobo.environment.update(
        {**drivers.lavapipe("current"), **drivers.validation("current")}
    )
    captured = capture(plain_strobo, "hazards", making)

    assert fragments_per_pixel(captured) == {
        "pattern": [1, 1, 1, 1],
        "discard": [2, 2, 2, 1],
        "alpha": [2, 2, 2, 1],
        "glass": [1, 2, 1, 2],
    }


@pytest.mark.parametrize(
    "making, fixed",
    [
        ("libraries", [("depth test", "LESS"), ("stencil test", "off")]),
        ("modules", [("stencil test", "off")]),
    ],
    ids=["from libraries", "with a dynamic depth test"],
)
def test_a_pipeline_shows_the_tests_that_it_fixes(plain_strobo, making, fixed):
    plain_strobo.environment.update(drivers.lavapipe("current"))
    tests = capture(plain_strobo, "hazards", making).trace.rows(
        """SELECT DISTINCT key, value FROM state JOIN pipeline ON pipeline.state = state.hash
           WHERE name = 'glass' AND key LIKE '% test' ORDER BY key"""
    )

    assert tests == fixed


def test_early_rejection_is_given_up_during_transform_feedback(plain_strobo):
    """No pipeline may be bound then. So the hidden left half of every subject is shaded."""
    plain_strobo.environment.update(
        {**drivers.lavapipe("current"), **drivers.validation("current")}
    )
    captured = capture(plain_strobo, "hazards", "feedback")

    assert fragments_per_pixel(captured) == {
        "pattern": [2, 1, 2, 1],
        "discard": [2, 2, 2, 1],
        "alpha": [2, 2, 2, 1],
        "glass": [2, 2, 2, 2],
    }


@pytest.mark.parametrize("query", ["early-query", "late-query"])
def test_an_occlusion_query_counts_no_dropped_fragments(plain_strobo, query):
    """The counts are among the program's output. A twin that would change them is not bound."""
    plain_strobo.environment.update(drivers.lavapipe("current"))
    captured = capture(plain_strobo, "coverage", query, options=HEATMAP)

    assert "samples 1280" in captured.trace.recording.stdout
    assert sum(fragments(captured, captured.image(label="glass"))) == 2048


def test_a_pass_in_a_secondary_follows_those_of_its_primary(validated_strobo):
    captured = capture(validated_strobo, "bands", "prepasses", "inner")
    heatmaps = captured.images(kind="heatmap", event_kind="pass")

    assert [sum(fragments(captured, image)) for image in heatmaps] == [32 * 32, 64 * 20, 128 * 40]
    assert captured.image(kind="target", resource_name="bands")["bytes"] == captured.readback(
        "bands"
    )


@pytest.mark.parametrize("way", ["whole", "split", "once"])
def test_passes_that_share_pipelines_keep_their_sums_apart(validated_strobo, way):
    options = (*HEATMAP, "--frames", "2-4")
    captured = capture(validated_strobo, "bands", "prepasses", way, options=options)
    sums = [sum(fragments(captured, image)) for image in captured.images(event_kind="pass")]

    assert sums == [32 * 32, 64 * 20, 128 * 40] * 3


def test_a_program_that_exits_right_after_its_wait_keeps_its_last_heatmap(plain_strobo):
    captured = capture(plain_strobo, "bands", "hasty", options=(*HEATMAP, "--frames", "6"))

    assert fragments(captured, captured.image(event_kind="pass")) == BAND_FRAGMENTS


def test_a_shader_that_cannot_be_rewritten_runs_unchanged_and_is_listed(plain_strobo):
    source = Path(__file__).parent / "programs/shaders/odd.spvasm"
    plain_strobo.execute("spirv-as", "--target-env", "vulkan1.0", "-o", "odd.spv", source)
    captured = capture(plain_strobo, "bands", "odd", options=HEATMAP, notices=1)
    odd = captured.trace.value("SELECT hash FROM pipeline WHERE name = 'band 8'")

    assert captured.readback("bands")[-4:] == b"\xff" * 4
    assert fragments(captured, captured.image(event=None))[:8] == [256] * 6 + [0] * 2
    assert f"pipeline {odd}: its FragCoord" in captured.trace.text("images")


def test_the_whole_frame_sums_the_passes_that_show_its_view(plain_strobo):
    captured = capture(plain_strobo, "bands", "prepasses", options=HEATMAP)
    square, half, full, whole = (captured.tiles(image) for image in captured.images())

    def total(tiles, column):
        return sum(tile[column] for tile in tiles)

    assert total(square, "fragments") == 32 * 32
    assert [tile["fragments"] for tile in whole] == [count * 5 // 4 for count in BAND_FRAGMENTS]
    assert total(whole, "ticks") == pytest.approx(total(half + full, "ticks"), abs=len(whole))


def record_wide_bands(strobo, width, *options):
    program = strobo.build.directory / "bench-bin" / "heatmap-bands"
    return strobo.record(
        program, width, 32, 1, 1, 3, options=(*HEATMAP, "--frames", "1-2", *options)
    )


def test_a_pass_as_wide_as_a_heatmap_can_be_is_whole(plain_strobo):
    trace = record_wide_bands(plain_strobo, 4096)

    assert trace.column("SELECT fragments FROM tile") == [256] * (256 * 2 * 4)
    assert trace.rows("SELECT DISTINCT min(x), max(x) FROM tile_share GROUP BY pipeline") == [
        (first, first + 63) for first in range(0, 256, 64)
    ]


def test_what_lies_beyond_a_heatmap_adds_to_no_tile_and_is_mentioned(plain_strobo):
    trace = record_wide_bands(plain_strobo, 5120)

    assert trace.column("SELECT fragments FROM tile") == ([256] * 256 + [0] * 64) * 2 * 4
    assert "4096" in trace.value("SELECT message FROM notice")


@pytest.mark.parametrize("side", [5, 7, 12, 33, 255])
def test_each_pixel_falls_in_its_own_tile_whatever_the_side(plain_strobo, side):
    trace = record_wide_bands(plain_strobo, 4096, "--tile", side)
    tiles = trace.rows("SELECT DISTINCT x, y, fragments FROM tile ORDER BY y, x")

    assert tiles == [
        (left // side, top // side, min(side, 4096 - left) * min(side, 32 - top))
        for top in range(0, 32, side)
        for left in range(0, 4096, side)
    ]


def test_tile_sets_the_side_of_a_tile(plain_strobo):
    captured = capture(plain_strobo, "bands", options=(*HEATMAP, "--tile", "50"))
    listed = captured.trace.view("images")["images"][0]

    assert (listed["tile_size"], listed["tiles_across"], listed["tiles_down"]) == (50, 3, 1)
    assert fragments(captured, listed) == [50 * 40, 50 * 40, 28 * 40]


def test_a_tile_leads_to_its_pipeline_and_the_costliest_band_is_drawn_warmest(plain_strobo):
    captured = capture(plain_strobo, "bands", options=(*HEATMAP, "--tile", "4"))
    (pipeline,) = captured.trace.view("tiles", "--x", 20, "--y", 3)["pipelines"]
    picture = save_pngs(captured.trace)[captured.image(event=None)["id"]]

    def warmth(x):
        red, green, blue, _ = zip(*(picture.getpixel((x, y)) for y in range(40)))
        return statistics.median(red) + statistics.median(green)

    assert pipeline["name"] == "band 4"
    assert picture.size == (128, 40) and warmth(16) < warmth(112)


def test_statistics_count_what_each_draw_did(plain_strobo):
    plain_strobo.environment.update(
        {**drivers.lavapipe("current"), **drivers.validation("current")}
    )
    options = ("--capture", "statistics", "--detail", "draws", "--frames", "3")
    trace = capture(plain_strobo, "bands", options=options).trace

    def of_draws(name):
        return trace.column(
            f"""SELECT value FROM statistic JOIN event ON event.id = statistic.event
                WHERE kind = 'draw' AND statistic.name = '{name}'"""
        )

    assert of_draws("input vertices") == [6] * 4
    assert of_draws("input primitives") == [2] * 4
    assert [count >= 32 * 40 for count in of_draws("fragment shader invocations")] == [True] * 4


def test_features_are_switched_on_behind_a_structure_of_a_later_vulkan(strobo):
    trace = strobo.record(strobo.program("capture-newer-chain"), options=["--capture", "heatmap"])

    assert trace.value("SELECT count(*) FROM device") == 2
    assert trace.column("SELECT message FROM notice") == []
