"""A trace with counters whose values tell which frame they belong to."""

from support.scribe import MS, Script


def in_flight():
    """Eight frames of 10 ms, whose GPU work starts 25 ms after they do. While the GPU is at frame
    N it is 10 (N + 1)% active and reads N + 1 KiB; while the CPU is, it is N% busy."""
    script = Script()
    for number in range(8):
        start = script.frame(10 * MS)
        script.submit(start + 25 * MS, 10 * MS, delay=20 * MS)

        on_gpu = {"gpu": "Test GPU #0", "time_ns": start + 25 * MS, "duration_ns": 10 * MS}
        on_cpu = {"process": script.process, "time_ns": start, "duration_ns": 10 * MS}
        script.row("counter", name="sm_active", unit="%", value=10 * (number + 1), **on_gpu)
        script.row(
            "counter", name="dram_read", unit="bytes/s", value=102400 * (number + 1), **on_gpu
        )
        script.row("counter", name="process_cpu", unit="%", value=number, **on_cpu)
    return script
