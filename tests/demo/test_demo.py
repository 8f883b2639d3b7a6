"""The demo renders what its header promises, and its planted faults show in a trace."""

import statistics

import pytest

from support.noise import may_be_disturbed

SMALL = ("--size", "96x54")
LABELS_IN_ORDER = [
    (None, "scene"),
    ("scene", "shadows"),
    ("scene", "sky"),
    ("scene", "reflection"),
    ("scene", "lighting"),
    (None, "post"),
    ("post", "bloom"),
    ("bloom", "highlights"),
    ("bloom", "blur across"),
    ("bloom", "blur down"),
    ("post", "tone map"),
]


def demo(strobo):
    return strobo.build.directory / "bin" / "strobo-demo"


def run_demo(strobo, *options, **more):
    return strobo.execute(demo(strobo), *options, env={"LSAN_OPTIONS": "detect_leaks=0"}, **more)


def decode(strobo, name):
    """A picture's size, and a function that gives the colour at fractions of its sides."""
    magic, width, height, _, *values = strobo.execute("pngtopnm", "-plain", name).stdout.split()
    assert magic == "P3"
    width, height = int(width), int(height)

    def colour_at(across, down):
        start = 3 * (int(down * height) * width + int(across * width))
        return [int(value) for value in values[start : start + 3]]

    return (width, height), colour_at


def test_validation_has_nothing_to_say_and_recording_changes_no_pixel(validated_strobo):
    strobo = validated_strobo
    options = ("--frames", "3", "--size", "101x57")

    plain = run_demo(strobo, *options, "--save", "plain.png")
    trace = strobo.record(demo(strobo), *options, "--save", "recorded.png")

    assert (plain.stdout, plain.stderr, trace.recording.stdout) == ("", "", "")
    pictures = [(strobo.directory / name).read_bytes() for name in ("plain.png", "recorded.png")]
    assert pictures[0] == pictures[1]


def test_the_picture_has_a_blue_sky_a_bright_sun_and_dark_rock(plain_strobo):
    run_demo(plain_strobo, "--frames", "1", "--size", "160x90", "--save", "last.png")
    size, colour_at = decode(plain_strobo, "last.png")

    assert size == (160, 90)
    red, green, blue = colour_at(0.5, 0.01)
    assert blue > red + 20 and blue > green + 20
    assert min(colour_at(0.862, 0.44)) > 180
    assert 5 < max(colour_at(0.12, 0.55)) < 80


def test_each_frame_has_the_same_nested_labels(strobo):
    trace = strobo.record(demo(strobo), "--frames", "3", *SMALL)

    assert trace.rows("SELECT number, source FROM frame") == [(n, "label") for n in range(3)]
    labels = trace.rows(
        "SELECT around.name, event.name FROM event"
        " LEFT JOIN event around ON around.id = event.parent AND around.kind = 'label'"
        " WHERE event.kind = 'label' ORDER BY event.start_ns, event.duration_ns DESC, event.id"
    )
    assert labels == LABELS_IN_ORDER * 3


def test_every_pipeline_is_named_and_used(plain_strobo):
    trace = plain_strobo.record(
        demo(plain_strobo), "--frames", "1", *SMALL, options=("--detail", "draws")
    )
    uses = dict(
        trace.rows(
            "SELECT pipeline.name, count(event.id) FROM pipeline LEFT JOIN event"
            " ON event.pipeline = pipeline.id AND event.kind IN ('draw', 'dispatch')"
            " GROUP BY pipeline.id"
        )
    )

    assert uses.pop("basalt") > 400
    once = dict.fromkeys(["shadow casters", "clouds", "sea", "highlights", "tone map"], 1)
    assert uses == {**once, "orbs": 2, "backdrop": 2, "blur": 2}


def least_times(strobo, *options):
    trace = strobo.record(demo(strobo), "--frames", "6", "--size", "192x108", *options)
    return dict(
        trace.rows("SELECT name, min(duration_ns) FROM event WHERE kind = 'label' GROUP BY name")
    )


@pytest.mark.parametrize("slowed", ["sky", "lighting", "bloom"])
@may_be_disturbed
def test_a_slowed_pass_grows_the_most(plain_strobo, slowed):
    before = least_times(plain_strobo)
    after = least_times(plain_strobo, "--slow", f"{slowed}=100")

    passes = ["shadows", "sky", "reflection", "lighting", "bloom", "tone map"]
    assert max(passes, key=lambda name: after[name] - before[name]) == slowed
    assert after[slowed] > 2 * before[slowed]


@may_be_disturbed
def test_a_hitch_lengthens_the_frame_that_is_named(plain_strobo):
    trace = plain_strobo.record(demo(plain_strobo), "--frames", "8", "--hitch", "5", *SMALL)
    idle = dict(trace.rows("SELECT number, duration_ns - gpu_busy_ns FROM frame WHERE number > 0"))

    assert idle.pop(5) >= 250_000_000
    assert statistics.median(idle.values()) < 125_000_000


@pytest.mark.parametrize("options, leaked", [((), 0), (("--leak",), 4)])
def test_only_the_planted_leak_outlives_the_run(plain_strobo, options, leaked):
    trace = plain_strobo.record(demo(plain_strobo), "--frames", "4", *SMALL, *options)

    assert trace.value("SELECT count(*) FROM resource WHERE kind = 'image' AND name NOT NULL") == 10
    alive = trace.rows("SELECT kind, name, size FROM resource WHERE end_ns IS NULL")
    assert alive == [("buffer", "leaked particles", 64 * 1024)] * leaked


def test_help_names_every_option(plain_strobo):
    text = run_demo(plain_strobo, "--help").stdout
    for option in ("--frames", "--size", "--save", "--slow", "--leak", "--hitch"):
        assert f"\n  {option} " in text


@pytest.mark.parametrize(
    "words, cause",
    [
        (["--frames", "0"], "--frames takes a count"),
        (["--frames"], "--frames needs a value"),
        (["--size", "640"], "--size takes WIDTHxHEIGHT"),
        (["--size", "8x8"], "each from 16 to 4096"),
        (["--slow", "sea=2"], "sky, lighting or bloom"),
        (["--slow", "sky=nan"], "not 'sky=nan'"),
        (["--frames", "5", "--hitch", "5"], "after the last"),
        (["--colour"], "'--colour' is not an option"),
        (["\x1b[2J"], "'\\x1b[2J' is not an option"),
        (["--frames", "1", *SMALL, "--save", "absent/last.png"], "No such file or directory"),
        (["--frames", "1", *SMALL, "--save", "/dev/full"], "No space left"),
    ],
)
def test_wrong_usage_is_explained(strobo, words, cause):
    assert cause in run_demo(strobo, *words, status=2).stderr
