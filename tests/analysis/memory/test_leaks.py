"""The leak finder, on traces whose trends are known by construction."""

import random

import pytest

from support.memory import FRAME_NS, KIB, MIB, MemoryScript, during, leaks
from support.scribe import pick

FRAMES = 400
TEARDOWN = during(FRAMES)


def steady(script, name, frames=range(FRAMES), end=None, **more):
    for frame in frames:
        script.resource(f"{name} {frame}", 4 * KIB, during(frame), end, **more)


def streaming(script, name, period, kept):
    """Loads one a frame, and after each period frees all of those but `kept`."""
    for frame in range(FRAMES):
        freed = during((frame // period + 1) * period, 0.1)
        script.resource(f"{name} {frame}", MIB, during(frame), freed)
        if frame % period < kept:
            script.resource(f"{name} {frame}", MIB, during(frame))


def random_cache(script, name, chance):
    keys = set()
    for frame in range(FRAMES):
        for key in {chance.randrange(300) for _ in range(3)} - keys:
            keys.add(key)
            script.resource(f"{name} {key}", KIB, during(frame))


def busy_pool(script, name, chance):
    for frame in range(FRAMES):
        for _ in range(chance.randrange(3)):
            end = during(frame + 1 + int(chance.expovariate(1 / 12)))
            script.resource(name, chance.randrange(1, 64) * KIB, during(frame), end)


def test_growth_is_told_from_streaming_and_from_caches(strobo):
    script = MemoryScript(FRAMES)
    steady(script, "steady")
    steady(script, "slow", range(0, FRAMES, 50))
    steady(script, "late", range(230, FRAMES))
    steady(script, "freed at exit", end=TEARDOWN)
    streaming(script, "rising saw", period=40, kept=2)
    for frame in range(FRAMES):
        script.resource("ever larger", (frame + 1) * KIB, during(frame), during(frame + 1, 0.4))
        script.resource("scratch", MIB, during(frame), during(frame, 0.9))
        script.resource("in flight", MIB, during(frame), during(frame + 3))

    steady(script, "short cache", range(100))
    steady(script, "long cache", range(340))
    steady(script, "last level", range(FRAMES - 20, FRAMES))
    random_cache(script, "random cache", random.Random(1))
    for letter, period in zip("abcde", (7, 40, 100, 200, 230)):
        streaming(script, f"flat saw {letter}", period, kept=0)
    report = leaks(script.write(strobo))

    assert dict(pick(report["growing"], "name", "trend")) == {
        "steady #": "steady",
        "slow #": "steady",
        "late #": "steady",
        "freed at exit #": "steady",
        "ever larger": "steady",
        "rising saw #": "sawtooth",
    }
    assert set(pick(report["levelled"], "name")) == {
        "short cache #",
        "long cache #",
        "random cache #",
    }

    growing = {group["name"]: group for group in report["growing"]}
    assert growing["steady #"]["bytes_per_frame"] == growing["late #"]["bytes_per_frame"] == 4 * KIB
    assert growing["steady #"]["bytes_per_second"] == 4 * KIB * 100
    assert growing["rising saw #"]["bytes_per_frame"] == pytest.approx(2 * MIB / 40, rel=0.25)
    assert pick([growing["freed at exit #"]], "count", "never_freed") == [(FRAMES, 0)]


def test_busy_pools_do_not_look_like_leaks_and_hide_none(plain_strobo):
    script = MemoryScript(FRAMES)
    chance = random.Random(2)
    for first in "ghijklmnop":
        for second in "ghijklmnop":
            busy_pool(script, first + second, chance)
    for frame in range(0, FRAMES, 4):
        script.resource("gg", 32 * KIB, during(frame))

    assert pick(leaks(script.write(plain_strobo))["growing"], "name") == ["gg"]


@pytest.mark.parametrize("sizes", [[8 * KIB], [MIB], [4 * KIB] * 5], ids=["small", "large", "many"])
@pytest.mark.parametrize("held_from, loaded", [(150, 250), (275, 325)], ids=["midway", "late"])
def test_one_load_amid_scratch_objects_is_no_growth(strobo, sizes, held_from, loaded):
    """The scratch object lifts the floor before the load, and again at the very end."""
    script = MemoryScript(FRAMES)
    for frame in [*range(held_from, loaded), *range(loaded + 2, FRAMES - 1, 3)]:
        script.resource("buffer", 4 * KIB, during(frame), during(frame + 1, 0.4))
    script.resource("buffer", 4 * KIB, during(FRAMES - 1))
    for size in sizes:
        script.resource("buffer", size, during(loaded))
    report = leaks(script.write(strobo))

    assert report["growing"] == []
    assert pick(report["alive_at_end"], "bytes") == [4 * KIB + sum(sizes)]


@pytest.mark.parametrize("grows_by", ["size", "survivors"])
def test_growth_shows_under_teeth_that_are_higher_than_a_quarter_of_it(strobo, grows_by):
    script = MemoryScript(FRAMES)
    streaming(script, "mesh", period=4, kept=0)
    if grows_by == "size":
        for frame in range(FRAMES):
            script.resource("mesh 0", 25 * KIB * frame, during(frame), during(frame + 1, 0.4))
    else:
        steady(script, "mesh", range(25, FRAMES, 50))

    assert pick(leaks(script.write(strobo))["growing"], "name") == ["mesh #"]


def test_without_frames_growth_is_measured_per_second(strobo):
    script = MemoryScript()
    steady(script, "tensor")
    steady(script, "weights", range(50))
    (leak,) = leaks(script.write(strobo))["growing"]

    assert (leak["name"], leak["bytes_per_frame"]) == ("tensor #", None)
    assert leak["bytes_per_second"] == pytest.approx(4 * KIB * 100, rel=0.02)


def test_without_frames_loading_is_not_growth_though_something_is_freed_right_after(strobo):
    script = MemoryScript()
    steady(script, "weights", end=5 * TEARDOWN)
    script.resource("staging", MIB, 0, TEARDOWN)
    report = leaks(script.write(strobo), "--fail")

    assert pick(report["levelled"], "name", "count") == [("weights #", FRAMES)]


@pytest.mark.parametrize(
    "frames, leaked, lost, status",
    [(50, 50, False, 1), (50, 1, False, 0), (5, 5, False, 3), (50, 0, False, 3), (50, 50, True, 3)],
    ids=["growing", "merely alive", "too short", "no records", "lost records"],
)
def test_the_gate_trips_only_on_growth_that_it_can_be_sure_of(strobo, frames, leaked, lost, status):
    script = MemoryScript(frames)
    steady(script, "mesh", range(leaked))
    if lost:
        script.row("loss", what="lifetime records", count=1)
    trace = script.write(strobo)

    notes = leaks(trace, "--fail", status=status)["notes"]
    assert any("incomplete" in note for note in notes) == lost
    strobo.run("leaks", trace.path, status=0)


def test_a_stack_joins_what_names_cannot_and_shows_the_frame_outside_the_allocator(strobo):
    script = MemoryScript(60)
    copies = [script.stack(("vmaCreateImage", 9, True), ("load", 42, False)) for _ in range(2)]
    other = script.stack(("vmaCreateImage", 9, True), ("load", 50, False))
    for frame in range(60):
        name = chr(ord("g") + frame % 20) + chr(ord("g") + frame // 20)
        script.resource(name, KIB, during(frame), stack=copies[frame % 2])
    script.resource("font", KIB, stack=other)
    trace = script.write(strobo)

    report = leaks(trace)
    assert pick(report["growing"], "name", "count", "where") == [("gg and others", 60, "load.c:42")]
    assert pick(report["alive_at_end"], "name", "line") == [("font", 50)]
    assert leaks(trace, "--group", "name")["growing"] == []
    assert len(leaks(trace, "--group", "none", "--stack", copies[0])["alive_at_end"]) == 60


def test_decimal_and_hexadecimal_numbers_are_folded(strobo):
    script = MemoryScript()
    for name in ("tile 7x12", "tile 80x3", "at 0x7ffe12ab", "at 0xbeef", "9a8b7c6d.png", "face2"):
        script.resource(name, KIB)
    script.resource("fedcba98.png", KIB)
    groups = leaks(script.write(strobo))["alive_at_end"]

    assert dict(pick(groups, "name", "count")) == {"tile #x#": 2, "at #": 2, "#.png": 2, "face2": 1}


@pytest.fixture
def levels(strobo):
    script = MemoryScript(30)
    script.resource("menu", 1 * KIB, 0, during(12))
    script.resource("font", 2 * KIB)
    script.resource("rock 1", 4 * KIB, during(11))
    script.resource("rock 2", 8 * KIB, during(12), during(25))
    script.resource("brief", 16 * KIB, during(13), during(14))
    script.resource("credits", 32 * KIB, during(22))
    return script.write(strobo)


def test_two_points_divide_resources_in_three(levels):
    report = leaks(levels, "--from", "frame:10", "--to", "frame:20")

    assert pick(report["only_base"], "name", "bytes") == [("menu", KIB)]
    assert pick(report["in_both"], "name", "bytes") == [("font", 2 * KIB)]
    assert pick(report["only_later"], "name", "count", "bytes") == [("rock #", 2, 12 * KIB)]

    report = leaks(levels, "--from", "frame:10", "--to", "frame:20", "--min-size", "8K")
    assert pick(report["totals"], "class", "count") == [
        ("growing", 0),
        ("only_later", 1),
        ("in_both", 0),
        ("only_base", 0),
    ]


def test_made_between_two_points_and_alive_at_a_third(levels):
    report = leaks(levels, "--from", "frame:10", "--to", "frame:20", "--alive-at", "end")

    assert pick(report["survivors"], "name") == ["rock 1"]


@pytest.mark.parametrize(
    "arguments, complaint",
    [
        (["--from", "frame:20", "--to", "frame:10"], "comes after"),
        (["--at", "end"], "goes with --base"),
        (["--base", "made.strobo", "--fail"], "does not go with --base"),
        (["--base", "absent.strobo"], "cannot open absent.strobo"),
        (["--heap", "3"], "no option --heap"),
    ],
)
def test_wrong_usage_is_explained(levels, arguments, complaint):
    assert complaint in levels.strobo.run("leaks", levels.path, *arguments, status=2).stderr


def test_runs_are_matched_by_name_and_function_though_lines_and_ids_move(strobo):
    def run(name, line, rocks, extra):
        script = MemoryScript(3)
        script.resource(extra, 3 * KIB, stack=script.stack(("init", 1, False)))
        for function, count in (("load", rocks), ("edit", 2)):
            stack = script.stack((function, line, False))
            for number in range(count):
                script.resource(f"rock {number}", MIB, FRAME_NS, stack=stack)
        return script.write(strobo, name)

    base, newer = run("base.strobo", 10, 2, "old"), run("new.strobo", 17, 5, "new")
    changes = leaks(newer, "--base", base.path)["changes"]

    assert pick(changes, "name", "function", "base_count", "count", "bytes_change") == [
        ("rock #", "load", 2, 5, 3 * MIB),
        ("new", "init", 0, 1, 3 * KIB),
        ("old", "init", 1, 0, -3 * KIB),
    ]
