from support.scribe import MS, Script, pick, refusal


def test_a_zone_holds_the_calls_of_its_own_thread_and_time(strobo):
    script = Script()
    other = script.add("thread", process=script.process, tid=1)
    zone = script.add("zone", thread=script.thread, name="draw", start_ns=MS, duration_ns=9 * MS)
    script.call("wait", 5 * MS, 2 * MS)
    script.call("submit", 2 * MS, MS)
    script.call("present", 10 * MS, MS)
    script.call("compile", 3 * MS, MS, thread=other)
    trace = script.write(strobo)

    view = trace.view("zone", "--id", zone)
    assert pick([view["zone"]], "name", "thread", "in_calls_ns") == [("draw", "main", 3 * MS)]
    assert pick(view["calls"], "kind") == ["submit", "wait"]
    assert "has no zone 999" in refusal(trace, "zone", "--id", 999)
