"""`strobo images` and the tiles view, on traces made row by row."""

import re

import pytest

from support.pictures import save_pngs
from support.scribe import MS, Script, pick


def add_heatmap(script, ticks, name="pass", **columns):
    """One row of tiles, 4 pixels a side."""
    usual = {"kind": "heatmap", "width": 4 * len(ticks), "height": 4, "tile_size": 4}
    image = script.add("image", name=name, **script.in_frame(), **usual | columns)
    for x, each in enumerate(ticks):
        script.row("tile", image=image, x=x, y=0, ticks=each, fragments=32)
    return image


@pytest.fixture
def script():
    script = Script()
    script.frame(MS)
    return script


def test_names_never_choose_where_a_file_goes(strobo, script):
    names = ["../../up", "/root", "a\nb\x1b[2J", "-rf $(id) `x`", "é" * 300, "", "same", "same"]
    for name in names:
        add_heatmap(script, [1], name)
        add_heatmap(script, [1], kind=name, resource=script.image(name, "SAMPLED"))
    script.add("image", kind="target", width=1, height=1, reason="no\x1b[2J")
    trace = script.write(strobo)
    before = set(strobo.directory.rglob("*"))

    result = strobo.run("images", trace.path, "-o", "out")
    written = set(strobo.directory.rglob("*.png"))

    assert set(strobo.directory.rglob("*")) - before == written | {strobo.directory / "out"}
    assert written == {strobo.directory / line for line in result.stdout.splitlines()}
    assert len(written) == 2 * len(names)
    assert all(re.fullmatch(r"frame0-[\w-]+\.png", path.name, re.ASCII) for path in written)
    assert "left out" in result.stderr and "\x1b" not in result.stderr


def test_redder_is_costlier(strobo, script):
    image = add_heatmap(script, [0, 50, 100])
    picture = save_pngs(script.write(strobo))[image]
    colours = [picture.getpixel((x, 3))[:3] for x in (0, 4, 11)]

    assert [colour.index(max(colour)) for colour in colours] == [2, 1, 0]


def test_a_few_outliers_do_not_wash_out_the_rest(strobo, script):
    image = add_heatmap(script, [10] * 47 + [20] * 50 + [10**9] * 3)
    picture = save_pngs(script.write(strobo))[image]
    cheap, middling, outlier = (picture.getpixel((4 * tile, 0)) for tile in (0, 50, 99))

    assert middling[1] - cheap[1] > 50 and outlier[0] > 200


def test_damaged_images_are_left_out_and_the_rest_saved(strobo, script):
    target = {"kind": "target", "width": 2, "height": 2, "format": "R8_UNORM"}
    script.add("image", **target, pixels=77)
    script.add("image", **target | {"format": "BC7_SRGB_BLOCK"})
    add_heatmap(script, [1], width=1 << 40)
    add_heatmap(script, [1], height=-4)
    good = add_heatmap(script, [1])
    script.row("tile", image=good, x=1 << 50, y=-1, ticks=1, fragments=1)

    result = strobo.run("images", script.write(strobo).path, "-o", "out")

    assert len(result.stdout.splitlines()) == 1
    assert re.findall(r"png: (.*)\.", result.stderr) == [
        "its pixels are missing from the trace",
        "Strobo cannot show the format BC7_SRGB_BLOCK",
        "its size makes no sense",
        "its size makes no sense",
    ]


def test_a_directory_that_cannot_be_written_is_an_error(strobo, script):
    add_heatmap(script, [1])
    trace = script.write(strobo)

    assert "cannot write" in strobo.run("images", trace.path, "-o", trace.path, status=2).stderr


def test_tiles_and_their_pipelines_are_ranked(strobo, script):
    sky, sea = (script.add("pipeline", name=name) for name in ("sky", "sea"))
    of_pass = add_heatmap(script, [100, 300], event=script.event("pass"))
    add_heatmap(script, [100, 300])
    for x, pipeline, ticks in ((0, sky, 100), (1, sky, 120), (1, sea, 180)):
        script.row("tile_share", image=of_pass, x=x, y=0, pipeline=pipeline, ticks=ticks)
    trace = script.write(strobo)

    whole = trace.view("tiles")
    one_tile = trace.view("tiles", "--x", 1, "--y", 0)
    assert pick(whole["tiles"], "x", "share", "overdraw") == [(1, 0.75, 2), (0, 0.25, 2)]
    assert pick(whole["pipelines"], "name", "ticks") == [("sky", 220), ("sea", 180)]
    assert pick(one_tile["pipelines"], "name", "share") == [("sea", 0.6), ("sky", 0.4)]


def test_a_tile_of_a_pass_has_its_share_of_the_frame_too(strobo, script):
    lighting = add_heatmap(script, [100, 300], event=script.event("pass"))
    add_heatmap(script, [600], event=script.event("pass"))
    add_heatmap(script, [100, 300])
    script.frame(MS)
    add_heatmap(script, [5000], event=script.event("pass"))

    tiles = script.write(strobo).view("tiles", "--image", lighting)["tiles"]

    assert pick(tiles, "share", "frame_share") == [(0.75, 0.3), (0.25, 0.1)]
