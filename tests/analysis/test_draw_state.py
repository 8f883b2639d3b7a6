"""State changes between draws, and render targets."""

from support.scribe import MS, US, Script, pick


def test_changes_and_redundant_sets_are_counted_by_state_and_place(strobo):
    script = Script(detail="draws")
    script.frame(MS)
    for _ in range(2):
        start = script.frame(10 * MS)
        script.event("draw", start, US, label="world", changed="pipeline, push constants")
        script.event(
            "draw", start, US, label="world", changed="push constants", redundant="pipeline"
        )
        multi = script.event("draw", start, US, label="menu", redundant="pipeline, viewport")
        script.event("draw", parent=multi, label="menu")
    script.frame(10 * MS)

    view = script.write(strobo).view("state")
    assert view["totals"] == {
        "draws": 6,
        "changing_draws": 4,
        "changes": 6,
        "redundant": 6,
        "redundant_share": 0.5,
    }
    assert pick(view["states"], "name", "changes_per_frame", "redundant_per_frame") == [
        ("pipeline", 1, 2),
        ("viewport", 0, 1),
        ("push constants", 2, 0),
    ]
    assert pick(view["places"], "label", "draws", "redundant") == [("menu", 2, 4), ("world", 4, 2)]


def attached(resource, role="colour", load="CLEAR", store="STORE"):
    return {"resource": resource, "role": role, "format": "F", "load": load, "store": store}


def test_targets_have_their_passes_and_times(strobo):
    script = Script()
    colour = script.image("colour", "COLOR_ATTACHMENT|SAMPLED")
    depth = script.image("depth", "DEPTH_STENCIL_ATTACHMENT")
    first = script.described("attachment", attached(depth, "depth"))
    second = script.described(
        "attachment", attached(colour), attached(depth, "depth", "LOAD", "DONT_CARE")
    )
    for _ in range(3):
        start = script.frame(10 * MS) + 2 * MS
        submit = script.submit(start, 5 * MS)
        script.event("pass", start + 2 * MS, 3 * MS, name="shade", state=second, parent=submit)
        script.event("pass", start, 1 * MS, name="prepass", state=first, parent=submit)

    view = script.write(strobo).view("targets")
    assert pick(view["targets"], "name", "width", "height", "count", "per_frame_ns", "unread") == [
        ("depth", 640, 480, 4, 4 * MS, False),
        ("colour", 640, 480, 2, 3 * MS, False),
    ]
    assert pick(view["writes"], "name", "pass", "load", "offset_ns") == [
        ("depth", "prepass", "CLEAR", 0),
        ("colour", "shade", "CLEAR", 2 * MS),
        ("depth", "shade", "LOAD", 2 * MS),
    ]


def test_a_target_is_unread_only_if_nothing_could_read_it(strobo):
    script = Script()
    sampled = "COLOR_ATTACHMENT|SAMPLED"

    def target(name, usage="COLOR_ATTACHMENT", uses=({},), layouts=(), **columns):
        image = script.image(name, usage, **columns)
        for use in uses:
            state = script.described("attachment", attached(image, **use))
            script.event("pass", 0, MS, state=state)
        script.described("barrier", *({"resource": image, "new_layout": to} for to in layouts))

    target("no usage to read it")
    target("no layout to read it", sampled, layouts=["COLOR_ATTACHMENT_OPTIMAL"])
    target("sampled", sampled, layouts=["COLOR_ATTACHMENT_OPTIMAL", "SHADER_READ_ONLY_OPTIMAL"])
    target("product", "COLOR_ATTACHMENT|TRANSFER_SRC", layouts=["COLOR_ATTACHMENT_OPTIMAL"])
    target("layouts unknown", sampled)
    target("usage unknown", None)
    target("loaded", uses=[{}, {"load": "LOAD"}])
    target("load unknown", uses=[{"load": None}])
    target("discarded", uses=[{"store": "DONT_CARE"}])
    target("presented", implicit=1)

    targets = script.write(strobo).view("targets")["targets"]
    assert len(targets) == 10
    assert {row["name"] for row in targets if row["unread"]} == {
        "no usage to read it",
        "no layout to read it",
    }
