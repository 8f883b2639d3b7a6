"""Events as a list, as a tree, one by one and by cost."""

import random
from types import SimpleNamespace

import pytest

from support.scribe import MS, US, Script, pick, refusal

HOSTILE = 'sky \x1b[2J"<b>\n'


@pytest.fixture
def scene(strobo):
    """Frame 1 has a labelled pass of three draws, one of them a multi-draw, and a dispatch."""
    script = Script(detail="draws")
    script.frame(10 * MS)
    fixed = script.state(depth_test="LESS", cull_mode="BACK", topology="TRIANGLE_LIST")
    rock = script.add(
        "pipeline", name="Rock", hash=7, state=fixed, call=script.call("compile", 0, MS)
    )
    sky = script.add("pipeline", name=HOSTILE)
    script.row("shader", pipeline=rock, stage="fragment", entry="main", hash=0x22)
    colour = script.image("colour", "COLOR_ATTACHMENT|SAMPLED")
    targets = script.described("attachment", {"slot": 0, "role": "colour", "resource": colour})

    start = script.frame(10 * MS)
    call = script.call("submit", start, US, name="send")

    def add(kind, parent, offset=None, length=None, **more):
        times = () if offset is None else (start + offset * US, length * US)
        return script.event(kind, *times, parent=parent, call=call, **more)

    submit = add("submit", None, 100, 900)
    buffer = add("command_buffer", submit, 100, 900, name="main buffer")
    label = add("label", buffer, 100, 600, name="world")
    world = add("pass", label, 100, 600, name="opaque", label="world", state=targets)
    one, two = script.state(stencil_reference=1), script.state(stencil_reference=2)
    near = add("draw", world, 100, 100, name="near", pipeline=rock, state=one)
    add("draw", world, 200, 200, name="dome", pipeline=sky)
    multi = add("draw", world, 400, 300, name="multi", pipeline=rock, state=two)
    parts = [add("draw", multi, name="part", elements=count) for count in (3, 6)]
    add("dispatch", buffer, 750, 250, name="blur")
    script.row("statistic", event=near, frame=script.frames[-1], name="vertices", value=36)
    add("copy", None, 20_000, 10, name="late", frame=None)

    ids = {"rock": rock, "colour": colour, "call": call, "near": near, "multi": multi}
    return SimpleNamespace(trace=script.write(strobo), parts=parts, buffer=buffer, **ids)


def test_the_list_is_filtered(scene):
    def names(*options):
        return pick(scene.trace.view("events", *options)["events"], "name")

    assert names("--kind", "dispatch,copy") == ["blur", "late"]
    assert names("--kind", "dispatch,copy", "--frames", "1") == ["blur"]
    assert names("--kind", "draw", "--sort", "duration") == [
        "multi",
        "dome",
        "near",
        "part",
        "part",
    ]
    assert names("--kind", "draw", "--time", "10.25ms-10.45ms") == ["dome", "multi"]
    assert names("--search", "rOCK") == names("--pipeline", scene.rock) == ["near", "multi"]
    assert names("--target", scene.colour) == ["opaque"]
    assert names("--call", scene.call + 1) == []
    assert pick(scene.trace.view("events", "--parent", scene.multi)["events"], "elements") == [3, 6]
    assert "trace_rays" in refusal(scene.trace, "events", "--kind", "draw,kernel")


def test_the_tree_is_grouped(scene):
    def outline(*options):
        return pick(scene.trace.view("tree", *options)["tree"], "outline")

    multi = ["multi", "  part", "  part"]
    assert outline() == [
        *["world", "  opaque", "    near", "    dome"],
        *["    " + line for line in multi],
        "blur",
    ]
    assert outline("--group", "command_buffer", "--depth", "3") == [
        *["submit", "  main buffer", "    world", "    blur"]
    ]
    assert outline("--group", "pipeline") == [
        *["Rock", "  near", *["  " + line for line in multi]],
        *[HOSTILE, "  dome", "no pipeline", "  blur"],
    ]
    assert outline("--search", "dome") == ["world", "  opaque", "    dome"]
    assert outline("--offset", "2", "--limit", "2") == ["    near", "    dome"]

    groups = scene.trace.view("tree", "--group", "state", "--depth", "1", "--pipeline", scene.rock)
    assert pick(groups["tree"], "kind", "duration_ns") == [("group", 100 * US), ("group", 300 * US)]
    assert pick(scene.trace.view("tree")["tree"], "target") == [None, *[scene.colour] * 6, None]


def test_names_cannot_steer_the_terminal(scene):
    for view in (["tree", "--group", "pipeline"], ["events"], ["expensive"], ["pipelines"]):
        text = scene.trace.text(*view)
        assert "sky \\x1b" in text and "\x1b" not in text


def test_an_event_leads_to_its_call_shaders_and_state(scene):
    view = scene.trace.view("event", "--id", scene.near)

    assert (view["event"]["command_buffer"], view["event"]["target"]) == (
        scene.buffer,
        scene.colour,
    )
    assert (view["call"]["name"], view["call"]["delay_ns"]) == ("send", 100 * US)
    assert pick(view["path"], "kind") == ["submit", "command_buffer", "label", "pass"]
    assert view["pipeline"]["compile_ns"] == MS
    assert pick(view["shaders"], "stage", "hash") == [("fragment", f"{0x22:016x}")]
    assert pick(view["state"], "stage", "value", "source") == [
        ("input assembly", "TRIANGLE_LIST", "pipeline"),
        ("rasteriser", "BACK", "pipeline"),
        ("depth and stencil", "LESS", "pipeline"),
        ("depth and stencil", "1", "dynamic"),
    ]
    assert pick(view["statistics"], "name", "value") == [("vertices", 36)]
    assert pick(view["attachments"], "name") == ["colour"]

    assert scene.trace.view("event", "--id", scene.parts[0])["state"][-1]["value"] == "2"
    assert scene.trace.view("pipeline", "--id", scene.rock)["state"] == view["state"][:3]
    assert "no event 9999" in refusal(scene.trace, "event", "--id", "9999")
    assert "needs --id" in refusal(scene.trace, "pipeline")


def test_a_pass_gives_way_to_its_timed_draws(scene):
    def costs(*options):
        return pick(scene.trace.view("expensive", *options)["events"], "name", "exclusive_ns")

    assert costs() == [
        ("multi", 300 * US),
        ("blur", 250 * US),
        ("dome", 200 * US),
        ("near", 100 * US),
    ]
    assert costs("--kind", "pass") == [("opaque", 600 * US)]


def test_overlapped_time_is_not_an_event_s_own(strobo):
    script = Script()
    other = script.add("queue", device=script.device, kind="compute")
    script.event("pass", 0, 10 * MS, name="world")
    script.event("dispatch", 1 * MS, 3 * MS, name="cull", queue=other)
    script.event("copy", 3 * MS, 2 * MS, name="upload", queue=other)
    script.event("dispatch", 8 * MS, 6 * MS, name="blur", queue=other)
    trace = script.write(strobo)

    view = trace.view("expensive", "--limit", "3")
    assert pick(view["events"], "name", "exclusive_ns") == [
        ("world", 4 * MS),
        ("blur", 4 * MS),
        ("cull", 0),
    ]
    assert pick(trace.view("expensive", "--kind", "pass")["events"], "exclusive_ns") == [4 * MS]


def test_a_percentile_range_and_the_histogram(strobo):
    script = Script()
    for length in range(1, 101):
        script.event("dispatch", length * MS, length * US)
    trace = script.write(strobo)

    view = trace.view("expensive", "--percentile", "90-95")
    assert pick(view["events"], "duration_ns", "percentile") == [
        (length * US, length) for length in (95, 94, 93, 92, 91)
    ]
    assert view["distribution"]["chosen_share"] == pytest.approx(465 / 5050)
    assert [view["distribution"][key] for key in ("min_ns", "p90_ns")] == [US, 90 * US]
    assert pick(view["histogram"], "from_ns", "count") == [
        (low * US, count)
        for low, count in [(1, 1), (2, 3), (5, 5), (10, 10), (20, 30), (50, 50), (100, 1)]
    ]
    assert "100" in refusal(trace, "expensive", "--percentile", "90-101")


def test_any_page_of_a_long_list_stored_out_of_order_is_exact(plain_strobo):
    chance = random.Random(1)
    script = Script()
    times = [(chance.randrange(1000 * MS), chance.randrange(50)) for _ in range(80_000)]
    events = [(*time, script.event("dispatch", *time)) for time in times]
    trace = script.write(plain_strobo)

    by_start = sorted(events, key=lambda event: (event[0], event[2]))
    by_duration = sorted(events, key=lambda event: (-event[1], event[2]))
    for options, expected in [
        (["--sort", "start"], by_start),
        (["--sort", "duration"], by_duration),
        (["--time", "0-100s"], by_start),
    ]:
        for offset in (0, 41_234, 79_990):
            page = trace.view("events", *options, "--offset", offset, "--limit", 20)["events"]
            assert pick(page, "start_ns", "duration_ns", "id") == expected[offset:][:20]


def test_parents_that_form_a_ring_end_no_view(strobo):
    script = Script()
    first = script.event("command_buffer", 0, MS, parent=script.last_id + 2)
    second = script.event("command_buffer", 0, MS, parent=first)
    script.event("dispatch", 0, MS, parent=second)
    script.event("copy", 0, MS, name="sound")
    trace = script.write(strobo)

    assert pick(trace.view("tree")["tree"], "name") == ["sound"]
    assert trace.view("event", "--id", first)["event"]["parent"] == second
