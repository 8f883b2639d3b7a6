"""Traces of training steps whose every figure is known."""

from support.scribe import MS, US, Script

STEP = 10 * MS


def compute_script():
    script = Script()
    script.rows.pop()
    script.row("queue", id=script.queue, device=script.device, kind="compute")
    return script


def kernel(script, launched, start, duration, **columns):
    call = script.call("submit", launched, 5 * US)
    script.event("dispatch", start, duration, call=call, **columns)


def zone(script, kind, start, duration, name="zone"):
    times = {"start_ns": start, "duration_ns": duration}
    script.add("zone", thread=script.thread, kind=kind, name=name, **times)


def rank(number, late=0, start=0, steps=range(9), **meta):
    """After `late` it computes for 3 ms. From 1 ms before that ends, it exchanges until 9 ms."""
    script = compute_script()
    script.now = start
    script.row("property", object=script.process, key="rank", value=number)
    script.row("renaming", object=script.process, name=f"rank {number}")
    for key, value in meta.items():
        script.row("meta", key=key, value=value)
    exchange = script.add("pipeline", device=script.device)
    script.row("property", object=exchange, key="role", value="communication")

    for step in steps:
        begun = script.frame(STEP, number=step)
        zone(script, "data", begun, late)
        kernel(script, begun + late - 5 * US, begun + late, 3 * MS)
        kernel(script, begun + late, begun + late + 2 * MS, 7 * MS - late, pipeline=exchange)
    return script


def job(strobo):
    """Three ranks, merged, of which rank 1 waits 4 ms for its data."""
    paths = []
    for number, late in enumerate([0, 4 * MS, 0]):
        paths.append(rank(number, late).write(strobo).path.rename(strobo.directory / str(number)))
    strobo.run("merge", *paths, "-o", "job.strobo")
    return strobo.open(strobo.directory / "job.strobo")
