"""The traces that the page is tested on. The cases in tests/web know these figures."""

from support.scribe import MS, US, Script

MIB = 1 << 20
HOSTILE = '=1+1<img src=x onerror="document.title=7">\t</td>&amp;'
COLOUR = {"role": "colour", "format": "R8G8B8A8_UNORM", "load": "CLEAR", "store": "STORE"}
READS = {
    "scope": "image",
    "source_stages": "FRAGMENT_SHADER",
    "target_stages": "FRAGMENT_SHADER",
    "source_access": "SHADER_READ",
    "target_access": "SHADER_READ",
    "old_layout": "GENERAL",
    "new_layout": "GENERAL",
}


def add_memory(script, name):
    """At "menu": target 8, staging 4 and mesh 2 MiB. At "level" staging has gone; terrain is 16."""
    heap = script.add("heap", device=script.device, name=name("video memory"), size=256 * MIB)
    block = script.add("allocation", heap=heap, name=name("block"), size=64 * MIB, start_ns=0)
    target = script.image(name("target"), "COLOR_ATTACHMENT|SAMPLED", size=8 * MIB)
    script.add("binding", resource=target, allocation=block, offset=0, size=8 * MIB, start_ns=0)

    for title, offset, size, life in (
        ("staging", 8, 4, {"start_ns": 0, "end_ns": 40 * MS}),
        ("mesh", 12, 2, {"start_ns": 0}),
        ("terrain", 32, 16, {"start_ns": 50 * MS}),
    ):
        sized = {"size": size * MIB, **life}
        resource = script.add(
            "resource", device=script.device, kind="buffer", name=name(title), **sized
        )
        script.add("binding", resource=resource, allocation=block, offset=offset * MIB, **sized)

    script.row("snapshot", name=name("menu"), time_ns=20 * MS)
    script.row("snapshot", name="level", time_ns=100 * MS)
    return target


def add_work(script, start, name, pipeline, barrier, attachment, slow):
    """Submitted at 0.5 ms. From 1 ms: shadow for 2 ms, a barrier, then lighting for 4 or 34."""
    lighting = 34 * MS if slow else 4 * MS
    call = script.call("submit", start + 500 * US, 200 * US, name=name("vkQueueSubmit"))

    script.add(
        "zone", thread=script.thread, name=name("render"), start_ns=start, duration_ns=2 * MS
    )

    def event(kind, offset, duration, parent, **columns):
        return script.event(kind, start + offset, duration, parent=parent, call=call, **columns)

    submit = event("submit", MS, lighting + 3 * MS, None, draws=2)
    scene = event("label", MS, lighting + 3 * MS, submit, name=name("scene"))
    label = {"label": name("scene")}
    event("pass", MS, 2 * MS, scene, name=name("shadow"), **label)
    event("barrier", 3 * MS, MS, scene, name=name("barrier"), state=barrier, **label)

    lit = event("pass", 4 * MS, lighting, scene, name=name("lighting"), state=attachment, **label)
    draw = {"pipeline": pipeline, "elements": 36, "instances": 1, **label}
    event("draw", 4 * MS, MS, lit, name=name("first draw"), changed="pipeline", **draw)
    event("draw", 5 * MS, 2 * MS, lit, name=name("second draw"), redundant="scissor", **draw)


def add_heatmap(script, name, pipeline, tiles=(300, 100)):
    """Two tiles side by side, of so many ticks."""
    shape = {"width": 32, "height": 16, "tile_size": 16, "layer": 0, **script.in_frame()}
    image = script.add("image", kind="heatmap", name=name("lighting"), **shape)
    for x, ticks in enumerate(tiles):
        script.row("tile", image=image, x=x, y=0, ticks=ticks, fragments=256)
        script.row("tile_share", image=image, x=x, y=0, ticks=ticks, pipeline=pipeline)


def game(name=str):
    """Twelve frames of 10 ms, but for frame 7, which takes 40 and holds a compile of 20."""
    script = Script("draws")
    script.row("meta", key="command", value=name("./game"))
    script.row("meta", key="memory_bytes", value=16 << 30)
    script.row("renaming", object=script.queue, time_ns=0, name=name("main queue"))
    script.row("renaming", object=script.thread, time_ns=0, name=name("main"))
    target = add_memory(script, name)
    barrier = script.described("barrier", READS | {"resource": target})
    attachment = script.described("attachment", COLOUR | {"resource": target})
    pipeline = script.new_id()
    script.row("shader", pipeline=pipeline, stage="fragment", entry=name("main"), hash=0xABC)

    for number in range(12):
        start = script.frame(40 * MS if number == 7 else 10 * MS, draws=2)
        add_work(script, start, name, pipeline, barrier, attachment, slow=number == 7)
        if number == 7:
            compiling = script.call("compile", start + MS, 20 * MS, name=name("compile"))

    add_heatmap(script, name, pipeline)
    state = script.state(cull_mode=name("BACK"))
    script.row("pipeline", id=pipeline, name=name("lit"), hash=0xF00D, call=compiling, state=state)
    return script


def hostile():
    script = game(lambda _: HOSTILE)
    code = script.blob(f"void main() {{ {HOSTILE} }}".encode())
    tracer = script.add("pipeline", name=HOSTILE)
    shader = {"pipeline": tracer, "stage": "raygen", **script.in_frame()}
    script.add("shader_profile", entry=HOSTILE, hash=code, ticks=1, **shader)
    script.row("wave", start_ns=55 * MS, duration_ns=MS, weight=1, **shader)

    thread = script.add("cpu_thread", process=script.process, tid=4000, name=HOSTILE)
    waiting = {"state": "waiting", "cpu_path": script.add("cpu_path", function=HOSTILE)}
    script.row("cpu_span", cpu_thread=thread, start_ns=0, duration_ns=script.now, **waiting)
    script.row("counter", process=script.process, name=HOSTILE, unit=HOSTILE, time_ns=0, value=1)
    script.row("renaming", object=script.process, name=HOSTILE)
    script.add(
        "zone", thread=script.thread, name=HOSTILE, kind="operator", start_ns=0, duration_ns=1
    )
    return script


def crowd():
    """No frames. Passes A and B overlap, and 3,000 dispatches of 1 ms are stored backwards."""
    script = Script()
    script.event("pass", 0, 400 * MS, name="A")
    script.event("pass", 200 * MS, 400 * MS, name="B")
    for index in reversed(range(3000)):
        script.event("dispatch", index * MS, MS, name=f"kernel {index}")
    return script


def steady(lighting, tiles):
    """After the first, 30 frames of 10 ms: shadow for 2 ms, then lighting. One has a heatmap."""
    script = Script()
    for _ in range(31):
        start = script.frame(10 * MS)
        script.event("pass", start, 2 * MS, name="shadow")
        script.event("pass", start + 2 * MS, lighting, name="lighting")
    add_heatmap(script, str, None, tiles)
    return script


def awkward():
    """Two heaps of one name, with 3 and 1 MiB in them, and a counter with a comma in its name.
    Of a heatmap's two tiles the left has 1 tick in 8,000, and four layers to the right's one."""
    script = Script()
    for _ in range(8):
        script.event("pass", script.frame(10 * MS), 2 * MS, name="lighting")
    script.row("counter", name="enemies,  near", time_ns=0, duration_ns=script.now, value=7)

    for size in (3 * MIB, MIB):
        heap = script.add("heap", device=script.device, name="video memory", size=256 * MIB)
        sized = {"size": size, "start_ns": 0}
        block = script.add("allocation", heap=heap, **sized)
        resource = script.add("resource", kind="buffer", **sized)
        script.row("binding", resource=resource, allocation=block, offset=0, **sized)

    image = script.add("image", kind="heatmap", width=24, height=16, tile_size=16)
    script.row("tile", image=image, x=0, y=0, ticks=1, fragments=4 * 16 * 16)
    script.row("tile", image=image, x=1, y=0, ticks=7999, fragments=8 * 16)
    return script


def bare():
    return Script("frames")
