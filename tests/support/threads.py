"""A trace of CPU samples whose every figure is known."""

from support.scribe import MS, Script

MAIN, WORKER = 4000, 4001


def stalled(pid=MAIN):
    """Frames of 10 ms, in each of which the main thread runs `draw` for 4 ms and then waits in
    `present`. In frame 5 it first waits 50 ms in `<load>`, while a worker runs `inflate` for 30."""
    script = Script(pid=pid)
    main = script.add("cpu_thread", process=script.process, tid=MAIN, name="main")
    worker = script.add("cpu_thread", process=script.process, tid=WORKER, name="worker")

    def path(function, parent=None, internal=0):
        return script.add("cpu_path", function=function, parent=parent, internal=internal)

    root = path("main")
    draw, present = path("draw", root), path("present", root)
    read = path("syscall", path("read", path("<load>", root), 1), 1)
    inflate = path("inflate", path("work"))

    def wait(start, length, where):
        times = {"start_ns": start, "duration_ns": length * MS}
        script.row("cpu_span", cpu_thread=main, state="waiting", cpu_path=where, **times)

    def run(thread, start, length, where):
        script.row(
            "cpu_span", cpu_thread=thread, state="running", start_ns=start, duration_ns=length * MS
        )
        for moment in range(start + MS // 2, start + length * MS, MS):
            script.row(
                "cpu_sample", cpu_thread=thread, time_ns=moment, weight_ns=MS, cpu_path=where
            )

    for number in range(10):
        start = script.frame(60 * MS if number == 5 else 10 * MS)
        if number == 5:
            wait(start, 50, read)
            run(worker, start, 30, inflate)
            start += 50 * MS
        run(main, start, 4, draw)
        wait(start + 4 * MS, 6, present)
        script.submit(start + 4 * MS, 5 * MS)
    return script
