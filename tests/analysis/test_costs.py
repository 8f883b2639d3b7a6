"""Rankings of passes and pipelines, their spread across frames, and compiles."""

import pytest

from support.scribe import MS, US, Script, pick, refusal


def test_passes_are_ranked_and_link_to_their_worst(strobo):
    script = Script()
    script.frame(MS)
    skies = {}
    for sky in (1, 3, 2):
        start = script.frame(10 * MS)
        submit = script.submit(start, 8 * MS)
        skies[sky] = script.event("pass", start, sky * MS, name="sky", parent=submit)
        script.event("pass", start + 3 * MS, 4 * MS, name="world", parent=submit)
        script.event("pass", name="world", parent=submit)
    trace = script.write(strobo)

    world, sky = trace.view("passes")["passes"]
    assert (world["per_frame_ns"], world["count"], world["untimed"]) == (4 * MS, 6, 3)
    assert (sky["mean_ns"], sky["max_ns"], sky["share"]) == (2 * MS, 3 * MS, 0.25)
    assert sky["event"] == skies[3]
    assert pick(trace.view("passes", "--offset", "1")["passes"], "name") == ["sky"]


def test_too_little_detail_names_the_option(strobo):
    trace = Script(detail="frames").write(strobo)
    for view in ("passes", "spread", "expensive", "barriers", "targets"):
        assert "--detail passes" in refusal(trace, view)
    assert "--detail draws" in refusal(trace, "state")


def test_spread_sums_a_pass_within_each_frame(strobo):
    script = Script()
    script.frame(MS)
    starts = [script.frame(50 * MS) for _ in range(10)]
    for _ in range(2):
        for start, frame, half in zip(starts, script.frames[1:], [3, 1, 10, 2, 4, 5, 6, 7, 8, 9]):
            script.event("pass", start, half * MS, name="shadows", frame=frame)
            script.event("pass", start, MS, name="menu", frame=frame)

    shadows, menu = script.write(strobo).view("spread")["spread"]
    figures = [shadows[key] for key in ("min_ns", "p10_ns", "median_ns", "p90_ns", "max_ns")]
    assert figures == [2 * MS, 2 * MS, 11 * MS, 18 * MS, 20 * MS]
    assert (shadows["frame_number"], shadows["variation"]) == (3, pytest.approx(16 / 11))
    assert (menu["name"], menu["frames"], menu["variation"]) == ("menu", 10, 0)


def test_pipelines_have_their_shaders_and_compile_times(strobo):
    script = Script(detail="draws")
    script.frame(100 * MS)
    early = script.call("compile", MS, 7 * MS)
    rock = script.add("pipeline", name="rock", hash=0xABC, call=early, kind="graphics")
    script.add("pipeline", name="moss", call=early)
    script.row("shader", pipeline=rock, stage="vertex", hash=0x11)
    script.row("shader", pipeline=rock, stage="fragment", hash=0x22)
    for length in (10, 10, 10, 40):
        start = script.frame(length * MS)
        multi = script.event("draw", start, 300 * US, pipeline=rock)
        script.event("draw", parent=multi, pipeline=rock)
    script.add("pipeline", name="lava", call=script.call("compile", start, 30 * MS))
    trace = script.write(strobo)

    (row,) = trace.view("pipelines")["pipelines"]
    assert (row["hash"], row["count"], row["per_frame_ns"]) == (f"{0xABC:016x}", 4, 300 * US)
    assert (row["compile_ns"], row["call"]) == (7 * MS, early)
    assert row["shaders"] == f"vertex {0x11:016x}, fragment {0x22:016x}"

    compiles = trace.view("compiles")
    assert pick(compiles["compiles"], "pipeline_name", "pipelines", "mid_frame", "hitch") == [
        ("lava", 1, True, True),
        ("rock", 2, False, False),
    ]
    assert (compiles["totals"]["total_ns"], compiles["totals"]["mid_frame_ns"]) == (
        37 * MS,
        30 * MS,
    )
